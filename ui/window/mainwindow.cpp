#include "ui/window/mainwindow.h"

#include "services/core/log.h"
#include "services/core/text.h"
#include "services/core/wholefile.h"
#include "services/support/diagnostics.h"
#include "ui/features/documents/localfiles.h"
#include "ui/kit/banner.h"
#include "ui/kit/basics.h"
#include "ui/kit/manual.h"
#include "ui/kit/savefile.h"
#include "ui/kit/searchablemenu.h"
#include "ui/kit/sitemark.h"
#include "ui/kit/theme.h"
#include "ui/window/generalsettings.h"
#include "ui/window/help.h"
#include "ui/window/prompts.h"
#include "ui/window/sitebars.h"
#include "ui/window/welcome.h"

#include <QActionGroup>
#include <QApplication>
#include <QClipboard>
#include <QCloseEvent>
#include <QCoreApplication>
#include <QMenu>
#include <QMimeData>
#include <QScreen>
#include <QStatusBar>
#include <QtConcurrentRun>

namespace tw {
namespace {

QStringList pathsIn(const QDropEvent* event) {
    QStringList paths;
    std::ranges::transform(event->mimeData()->urls(), std::back_inserter(paths), &QUrl::toLocalFile);
    return paths;
}

} // namespace

MainWindow::MainWindow(Profiles profiles, QSettings& settings, std::function<RunningDemo()> startDemo)
    : m_profiles(std::move(profiles)), m_settings(settings), m_startDemo(std::move(startDemo)), m_actions(this),
      m_profileMenu(new QMenu(tr("Open"), this)), m_siteBanner(new Banner), m_syncBanner(new Banner),
      m_newsBanner(new Banner) {
    addThemeActions();
    addActions();
    addLocalFileActions(m_actions, this);
    addHelpActions();
    setAcceptDrops(true);
    applySettings();
    m_settingsPages.add(this, {"general", tr("General"), tr("The theme, and how often to sync automatically")},
                        [this] { return new GeneralSettings(m_settings, [this] { applySettings(); }); });
    m_welcome = makeWelcomePage(m_actions);
    setManualPage(m_welcome, "connecting.md");
    auto* centre = new QWidget;
    column(centre, {m_siteBanner, m_syncBanner, m_newsBanner, m_welcome})->setStretch(3, 1);
    setCentralWidget(centre);
    statusBar()->setSizeGripEnabled(false);
    setWindowIcon(applicationIcon());
    resize(QSize(1360, 820).boundedTo(screen()->availableSize() - QSize(0, 32)));
    restoreGeometry(m_settings.value("geometry").toByteArray());
    connect(m_profileMenu, &QMenu::aboutToShow, this, &MainWindow::fillProfileMenu);
    closeSite({});
}

MainWindow::~MainWindow() {
    delete m_workbench;
}

void MainWindow::addActions() {
    const auto add = [this](const ActionSpec& spec) { return m_actions.add(this, spec); };
    const auto hasProfile = [this] { return !m_profile.id.isEmpty(); };
    add({.id = "connect", .menu = Menu::Sites, .text = tr("Connect to Tableau…"), .icon = "plus-lg", .run = [this] {
             editProfile({});
         }});
    add({.id = "switch",
         .menu = Menu::Sites,
         .text = tr("Switch site…"),
         .shortcut = Qt::CTRL | Qt::Key_P,
         .run = [this] { m_profileMenu->popup(centralWidget()->mapToGlobal(QPoint(8, 8))); }});
    add({.id = "demo",
         .menu = Menu::Sites,
         .text = tr("Explore the demo site"),
         .run = [this] { openDemo(); },
         .isEnabled = [this] { return !m_demo || m_workbench == nullptr; }});
    add({.id = "editProfile",
         .menu = Menu::Profile,
         .text = tr("Connection settings…"),
         .icon = "gear",
         .run = [this] { editProfile(m_profile); },
         .isEnabled = hasProfile});
    add({.id = "addSite",
         .menu = Menu::Profile,
         .text = tr("Add sites of this server…"),
         .run = [this] { addSite(); },
         .isEnabled =
             [this, hasProfile] {
                 return hasProfile() && m_workbench != nullptr && !isCloudHost(m_profile.connection.server);
             }});
    add({.id = "removeProfile",
         .menu = Menu::Profile,
         .text = tr("Remove this profile…"),
         .run = [this] { removeProfile(); },
         .isEnabled = hasProfile});
    add({.id = "settings",
         .menu = Menu::Program,
         .text = tr("Settings…"),
         .icon = "gear",
         .shortcut = Qt::CTRL | Qt::Key_Comma,
         .run = [this] { m_settingsPages.open(m_workbench != nullptr ? static_cast<QWidget*>(m_workbench) : this); }});
    add({.id = "quit", .menu = Menu::Program, .text = tr("Quit"), .shortcut = Qt::CTRL | Qt::Key_Q, .run = [this] {
             close();
         }});
}

void MainWindow::addHelpActions() {
    const auto add = [this](const ActionSpec& spec) { return m_actions.add(this, spec); };
    add({.id = "manual",
         .menu = Menu::Help,
         .text = tr("Manual for this screen"),
         .icon = "question-lg",
         .shortcut = Qt::Key_F1,
         .run = [this] { showManualFor(m_workbench != nullptr ? m_workbench->currentPage() : m_welcome); }});
    add({.id = "shortcuts", .menu = Menu::Help, .text = tr("Keyboard shortcuts"), .icon = "command", .run = [this] {
             showShortcuts(this, m_actions);
         }});
    add({.id = "diagnostics",
         .menu = Menu::Support,
         .text = tr("Copy diagnostics"),
         .icon = "clipboard",
         .run = [this] { copyDiagnostics(); }});
    add({.id = "saveLog",
         .menu = Menu::Support,
         .text = tr("Save diagnostics and log…"),
         .icon = "download",
         .run = [this] { saveDiagnostics(); }});
    add({.id = "about", .menu = Menu::Support, .text = tr("About Tabwarden"), .run = [this] { showAbout(this); }});
}

void MainWindow::addThemeActions() {
    const QStringList names{tr("System theme"), tr("Light theme"), tr("Dark theme")};
    auto* group = new QActionGroup(this);
    for (int index = 0; index < names.size(); ++index) {
        QAction* action = m_actions.add(
            this,
            {.id = "theme:" + QString::number(index), .menu = Menu::Theme, .text = names[index], .run = [this, index] {
                 m_settings.setValue("theme", index);
                 applySettings();
             }});
        action->setCheckable(true);
        group->addAction(action);
    }
}

void MainWindow::applySettings() {
    if (const Theme theme = savedTheme(m_settings); std::exchange(m_theme, theme) != theme) {
        applyTheme(theme);
        m_actions.find("theme:" + QString::number(int(theme)))->setChecked(true);
    }
    if (m_workbench != nullptr) {
        m_workbench->sync().setInterval(savedSyncInterval(m_settings));
    }
}

void MainWindow::fillProfileMenu() {
    m_profileMenu->clear();
    if (QAction* allSites = m_actions.find("go:sites")) {
        m_profileMenu->addAction(allSites);
    }
    for (const KnownSite& site : m_demo ? m_demo->sites() : QList<KnownSite>()) {
        QAction* action = m_profileMenu->addAction(siteDot(site.profile.colour), site.profile.name);
        connect(action, &QAction::triggered, this, [this, site] { switchTo(site, {}); });
    }
    try {
        for (const Profile& profile : m_profiles.all()) {
            // Queued, because opening a site deletes the button that this menu belongs to.
            QAction* action = m_profileMenu->addAction(withoutMnemonics(profile.name));
            connect(action, &QAction::triggered, this, [this, profile] { openProfile(profile); }, Qt::QueuedConnection);
            action->setIcon(profile.colour.isEmpty() ? QIcon() : siteDot(profile.colour));
            action->setCheckable(true);
            action->setChecked(profile.id == m_profile.id);
        }
    } catch (const Error& error) {
        report(Tone::Bad, error.message());
    }
    makeSearchable(m_profileMenu, tr("Find a site"));
    m_profileMenu->addSeparator();
    for (const char* id : {"connect", "addSite", "editProfile", "demo"}) {
        if (QAction* action = m_actions.find(id)) {
            m_profileMenu->addAction(action);
        }
    }
}

void MainWindow::openSavedProfile(const QString& name) {
    try {
        const QList<Profile> profiles = m_profiles.all();
        const auto last = std::ranges::find(profiles, m_settings.value("profile").toString(), &Profile::id);
        if (!name.isEmpty()) {
            openProfile(m_profiles.named(name));
        } else if (!profiles.isEmpty()) {
            openProfile(last == profiles.end() ? profiles.first() : *last);
        }
    } catch (const Error& error) {
        report(Tone::Bad, error.message());
    }
}

void MainWindow::openProfile(const Profile& profile, const std::optional<Secrets>& secrets) {
    closeSite([this, profile, secrets] { showProfile(profile, secrets); });
}

void MainWindow::openDemo() {
    closeSite([this] { showDemo(); });
}

void MainWindow::showProfile(const Profile& profile, const std::optional<Secrets>& secrets,
                             const Sites::Arrival& onArrival) {
    m_settings.setValue("profile", profile.id);
    openSite(profile, m_profiles.cachePath(profile), secrets.value_or(Secrets()), [=, this] {
        if (profile.connection.readOnly) {
            m_siteBanner->say(Tone::Plain, tr("This profile is read-only: Tabwarden sends no change to the site."));
        }
        if (secrets) {
            startSyncing();
        } else {
            fetchSecrets();
        }
        arrive(onArrival);
    });
}

void MainWindow::openSite(const Profile& profile, const QString& cachePath, const Secrets& secrets,
                          const std::function<void()>& onOpen) {
    m_profile = profile;
    m_welcome->hide();
    m_opening = new UpgradePage;
    qobject_cast<QVBoxLayout*>(centralWidget()->layout())->addWidget(m_opening, 1);
    const UpgradeProgress onProgress = [page = m_opening](qsizetype done, qsizetype total) {
        QMetaObject::invokeMethod(QCoreApplication::instance(), [=] {
            if (page) {
                page->showProgress(done, total);
            }
        });
    };
    m_launcher.start(
        m_opening,
        [=](const std::stop_token&) {
            return awaited(QtConcurrent::run([=] { return CacheFiles(cachePath, onProgress); }));
        },
        [this, secrets, onOpen](const CacheFiles& files) {
            m_opening->hide();
            showSite(secrets, files);
            onOpen();
        },
        [this](const Error& error) {
            m_opening->hide();
            m_welcome->show();
            report(Tone::Bad, error.message());
            m_actions.refresh();
        });
}

void MainWindow::showSite(const Secrets& secrets, const CacheFiles& files) {
    const Profile& profile = m_profile;
    m_site = std::make_unique<OpenSite>(
        profile, secrets, files, profile.id.isEmpty() ? nullptr : m_profiles.sharedSignIn(profile),
        [this](Tone tone, const QString& text, const QString& subject) { report(tone, text, subject); });
    m_workbench = new Workbench(*m_site, m_actions, m_settingsPages, m_settings, m_profiles, sites());
    applySettings();
    SyncDriver& sync = m_workbench->sync();
    m_siteBars = {makeToolBar(m_actions, sync, profile, m_profileMenu), makeSyncProgress(m_actions, sync)};
    auto* layout = qobject_cast<QVBoxLayout*>(centralWidget()->layout());
    layout->insertWidget(0, m_siteBars.first());
    layout->addWidget(m_workbench, 1);
    statusBar()->addPermanentWidget(m_siteBars.last());
    m_workbench->show();
    m_workbench->setFocus();
    setWindowTitle(tr("%1 – Tabwarden").arg(profile.name));
    connect(&sync, &SyncDriver::failed, this, &MainWindow::onSyncFailed);
    connect(&sync, &SyncDriver::notice, this, [this](const QString& text) { report(Tone::Warning, text); });
    connect(&sync, &SyncDriver::finished, this, [this](const QString& problem) {
        m_syncBanner->say(Tone::Warning, problem, tr("Details"),
                          [this] { m_workbench->navigator().go({.page = "site"}); });
    });
    if (!files.notice.isEmpty()) {
        report(Tone::Warning, files.notice);
    }
}

void MainWindow::closeSite(const std::function<void()>& then) {
    for (QWidget* bar : std::exchange(m_siteBars, {})) {
        // Delete it later, since it may be showing its menu.
        bar->hide();
        bar->deleteLater();
    }
    delete m_opening;
    const bool isClosingAlready = m_site && m_workbench == nullptr;
    delete std::exchange(m_workbench, nullptr);
    m_profile = {};
    for (Banner* banner : {m_siteBanner, m_syncBanner, m_newsBanner}) {
        banner->clear();
    }
    statusBar()->clearMessage();
    setWindowTitle("Tabwarden");
    m_actions.refresh();
    m_afterClosing = then;
    if (!m_site) {
        finishClosing();
    } else if (!isClosingAlready) {
        m_site->launcher().close(this, [this] { finishClosing(); });
    }
}

void MainWindow::finishClosing() {
    m_site.reset();
    m_demo.reset();
    m_welcome->show();
    if (const std::function<void()> then = std::exchange(m_afterClosing, {})) {
        then();
    }
}

void MainWindow::onSyncFailed(const Error& error) {
    const Fault fault = error.fault();
    if (fault == Fault::Cancelled) {
        report(Tone::Plain, tr("Sync cancelled. The data that was already fetched is kept."));
    } else if (fault == Fault::Unreachable || fault == Fault::Busy || fault == Fault::Storage || error.isTransient() ||
               m_profile.id.isEmpty()) {
        m_syncBanner->say(Tone::Warning, tr("Showing cached data. %1").arg(error.message()), tr("Try again"),
                          [this] { m_actions.find("sync")->trigger(); });
    } else {
        m_syncBanner->say(Tone::Bad, tr("Showing cached data. %1").arg(error.message()), tr("Connection settings…"),
                          [this] { editProfile(m_profile); });
    }
}

void MainWindow::withDiagnostics(const std::function<void(const QString&)>& use) {
    if (m_workbench == nullptr) {
        use(describeProgram());
    } else {
        m_site->read(
            m_workbench,
            [connection = m_site->connection()](Database& database) {
                return describeProgram() + describeSite(database, connection);
            },
            use);
    }
}

void MainWindow::copyDiagnostics() {
    withDiagnostics([this](const QString& text) {
        QApplication::clipboard()->setText(text);
        report(Tone::Good,
               tr("The diagnostics have been copied to the clipboard. They contain no secrets, names or addresses."));
    });
}

void MainWindow::saveDiagnostics() {
    askWhereToSave(this, "tabwarden-log.txt", {tr("Text (*.txt)")}, [this](const QString& path) {
        withDiagnostics([this, path](const QString& text) {
            try {
                WholeFile file(path);
                file.write((text + '\n' + keptLog()).toUtf8());
                file.commit();
                report(Tone::Good, tr("Saved %1. The file contains ids, but no secrets, names or addresses.")
                                       .arg(QDir::toNativeSeparators(path)));
            } catch (const Error& error) {
                report(Tone::Bad, error.message());
            }
        });
    });
}

void MainWindow::report(Tone tone, const QString& text, const QString& subject) {
    if (tone == Tone::Good && !subject.isEmpty() && subject == m_newsSubject) {
        m_newsBanner->clear();
    }
    if (tone == Tone::Good || tone == Tone::Plain) {
        statusBar()->showMessage(forTheWindow(text), 10000);
    } else {
        m_newsSubject = subject;
        m_newsBanner->say(tone, text, tr("Dismiss"), [this] { m_newsBanner->clear(); });
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (canLookAt(pathsIn(event))) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    // As a move, the drop would make a file manager delete the file.
    event->setDropAction(Qt::CopyAction);
    event->accept();
    QTimer::singleShot(0, this, [this, paths = pathsIn(event)] { lookAt(paths, this); });
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(m_mayClose);
    if (m_mayClose || !isEnabled()) {
        return;
    }
    m_settings.setValue("geometry", saveGeometry());
    setEnabled(false);
    closeSite([this] {
        m_welcome->hide();
        m_launcher.close(this, [this] {
            m_mayClose = true;
            close();
        });
    });
}

} // namespace tw
