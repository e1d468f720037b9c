#include "ui/frame/mainwindow.h"

#include "services/core/text.h"
#include "services/support/diagnostics.h"
#include "ui/dialogs/doctordialog.h"
#include "ui/dialogs/prompts.h"
#include "ui/frame/sitebars.h"
#include "ui/frame/welcome.h"
#include "ui/jobs/notifications.h"
#include "ui/theme/theme.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/basics.h"

#include <QActionGroup>
#include <QApplication>
#include <QClipboard>
#include <QMenu>
#include <QScreen>
#include <QStatusBar>

namespace tw {

MainWindow::MainWindow(Profiles profiles, QSettings& settings, std::function<RunningDemo()> startDemo)
    : m_profiles(std::move(profiles)), m_settings(settings), m_startDemo(std::move(startDemo)), m_actions(this),
      m_profileMenu(new QMenu(tr("Open"), this)), m_siteBanner(new Banner), m_syncBanner(new Banner),
      m_newsBanner(new Banner) {
    addThemeActions();
    addActions();
    m_welcome = makeWelcomePage(m_actions);
    auto* centre = new QWidget;
    column(centre, {m_siteBanner, m_syncBanner, m_newsBanner, m_welcome})->setStretch(3, 1);
    setCentralWidget(centre);
    statusBar()->setSizeGripEnabled(false);
    setWindowIcon(applicationIcon());
    resize(QSize(1360, 820).boundedTo(screen()->availableSize() - QSize(0, 32)));
    restoreGeometry(m_settings.value("geometry").toByteArray());
    connect(m_profileMenu, &QMenu::aboutToShow, this, &MainWindow::fillProfileMenu);
    closeSite();
}

MainWindow::~MainWindow() {
    closeSite();
}

void MainWindow::addActions() {
    const auto add = [this](const ActionSpec& spec) { return m_actions.add(this, spec); };
    const auto hasProfile = [this] { return !m_profile.id.isEmpty(); };
    add({.id = "quit", .menu = Menu::Site, .text = tr("Quit"), .shortcut = Qt::CTRL | Qt::Key_Q, .run = [this] {
             close();
         }});
    add({.id = "connect", .menu = Menu::Site, .text = tr("Connect to Tableau…"), .icon = "plus-lg", .run = [this] {
             editProfile({});
         }});
    add({.id = "switch",
         .menu = Menu::Site,
         .text = tr("Switch site…"),
         .shortcut = Qt::CTRL | Qt::Key_P,
         .run = [this] { m_profileMenu->popup(centralWidget()->mapToGlobal(QPoint(8, 8))); }});
    add({.id = "demo",
         .menu = Menu::Site,
         .text = tr("Explore the demo site"),
         .run = [this] { openDemo(); },
         .isEnabled = [this] { return !m_demo; }});
    add({.id = "editProfile",
         .menu = Menu::Site,
         .text = tr("Connection settings…"),
         .icon = "gear",
         .run = [this] { editProfile(m_profile); },
         .isEnabled = hasProfile,
         .startsGroup = true});
    add({.id = "addSite",
         .menu = Menu::Site,
         .text = tr("Add another site of this server…"),
         .run = [this] { addSite(); },
         .isEnabled = [this,
                       hasProfile] { return hasProfile() && m_site && !isCloudHost(m_profile.connection.server); }});
    add({.id = "removeProfile",
         .menu = Menu::Site,
         .text = tr("Remove this profile…"),
         .run = [this] { removeProfile(); },
         .isEnabled = hasProfile});
    add({.id = "doctor",
         .menu = Menu::Help,
         .text = tr("Check this site's replies…"),
         .icon = "activity",
         .run = [this] { showDoctor(m_workbench->shell(), m_workbench); },
         .isEnabled = [this] { return m_site != nullptr; }});
    add({.id = "diagnostics", .menu = Menu::Help, .text = tr("Copy diagnostics"), .icon = "clipboard", .run = [this] {
             copyDiagnostics();
         }});
    add({.id = "about", .menu = Menu::Help, .text = tr("About Tabwarden"), .run = [this] { showAbout(this); }});
}

void MainWindow::addThemeActions() {
    const QStringList names{tr("Theme of the system"), tr("Light theme"), tr("Dark theme")};
    const int saved = std::clamp(m_settings.value("theme").toInt(), 0, int(names.size()) - 1);
    applyTheme(Theme(saved));
    auto* group = new QActionGroup(this);
    for (int index = 0; index < names.size(); ++index) {
        QAction* action = m_actions.add(
            this,
            {.id = "theme:" + QString::number(index), .menu = Menu::View, .text = names[index], .run = [this, index] {
                 m_settings.setValue("theme", index);
                 applyTheme(Theme(index));
             }});
        action->setCheckable(true);
        group->addAction(action)->setChecked(index == saved);
    }
}

void MainWindow::fillProfileMenu() {
    m_profileMenu->clear();
    try {
        for (const Profile& profile : m_profiles.all()) {
            // Afterwards, because opening a site deletes the button that this menu hangs from.
            QAction* action = m_profileMenu->addAction(withoutMnemonics(profile.name));
            connect(action, &QAction::triggered, this, [this, profile] { openProfile(profile); }, Qt::QueuedConnection);
            action->setCheckable(true);
            action->setChecked(profile.id == m_profile.id);
        }
    } catch (const Error& error) {
        report(Tone::Bad, error.message());
    }
    m_profileMenu->addSeparator();
    for (const char* id : {"connect", "addSite", "editProfile", "demo"}) {
        m_profileMenu->addAction(m_actions.find(id));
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
    closeSite();
    m_settings.setValue("profile", profile.id);
    if (!openSite(profile, m_profiles.cachePath(profile), secrets.value_or(Secrets()))) {
        return;
    }
    if (profile.connection.readOnly) {
        m_siteBanner->say(Tone::Plain, tr("This profile is read-only: Tabwarden sends no change to the site."));
    }
    if (secrets) {
        startSyncing();
    } else {
        fetchSecrets();
    }
}

void MainWindow::openDemo() {
    closeSite();
    try {
        m_demo = m_startDemo();
    } catch (const Error& error) {
        report(Tone::Bad, error.message());
        return;
    }
    if (!openSite({.name = tr("%1 (demo)").arg(m_demo->name), .connection = m_demo->connection},
                  m_demoFolder.emplace().filePath("demo.db"), m_demo->secrets)) {
        return;
    }
    m_siteBanner->say(Tone::Plain,
                      tr("This is the demo site: a made-up company, running inside Tabwarden. Change anything; it is "
                         "all gone when you leave."),
                      tr("Connect to Tableau…"), [this] { editProfile({}); });
    SyncDriver* sync = &m_workbench->sync();
    connect(
        sync, &SyncDriver::finished, sync,
        [this, sync] {
            m_demo->passTime();
            sync->start(Depth::Normal);
        },
        Qt::SingleShotConnection);
    sync->start(Depth::Normal);
}

bool MainWindow::openSite(const Profile& profile, const QString& cachePath, const Secrets& secrets) {
    m_profile = profile;
    try {
        m_site = std::make_unique<Site>(profile.connection, secrets, cachePath,
                                        profile.id.isEmpty() ? nullptr : m_profiles.sharedSignIn(profile));
    } catch (const Error& error) {
        report(Tone::Bad, error.message());
        m_actions.refresh();
        return false;
    }
    m_workbench = new Workbench(*m_site, profile, m_settings, m_actions,
                                [this](Tone tone, const QString& text) { report(tone, text); });
    addNotifications(m_workbench->shell(), m_workbench, m_profiles);
    SyncDriver& sync = m_workbench->sync();
    m_siteBars = {makeToolBar(m_actions, sync, profile.name, m_profileMenu), makeSyncProgress(m_actions, sync)};
    auto* layout = qobject_cast<QVBoxLayout*>(centralWidget()->layout());
    layout->insertWidget(0, m_siteBars.first());
    layout->addWidget(m_workbench, 1);
    statusBar()->addPermanentWidget(m_siteBars.last());
    m_workbench->show();
    m_workbench->setFocus();
    m_welcome->hide();
    setWindowTitle(tr("%1 – Tabwarden").arg(profile.name));
    connect(&sync, &SyncDriver::failed, this, &MainWindow::onSyncFailed);
    connect(&sync, &SyncDriver::notice, this, [this](const QString& text) { report(Tone::Warning, text); });
    connect(&sync, &SyncDriver::finished, this, [this](const QString& problem) {
        m_syncBanner->say(Tone::Warning, problem, tr("Details"),
                          [this] { m_workbench->navigator().go({.workspace = "site"}); });
    });
    report(Tone::Warning, m_site->cache().openingNotice());
    return true;
}

void MainWindow::closeSite() {
    for (QWidget* bar : std::exchange(m_siteBars, {})) {
        // One may be in the middle of showing its menu.
        bar->hide();
        bar->deleteLater();
    }
    delete std::exchange(m_workbench, nullptr);
    m_site.reset();
    m_demo.reset();
    m_demoFolder.reset();
    m_profile = {};
    for (Banner* banner : {m_siteBanner, m_syncBanner, m_newsBanner}) {
        banner->clear();
    }
    statusBar()->clearMessage();
    m_welcome->show();
    setWindowTitle("Tabwarden");
    m_actions.refresh();
}

void MainWindow::onSyncFailed(const Error& error) {
    const Fault fault = error.fault();
    if (fault == Fault::Cancelled) {
        report(Tone::Plain, tr("Sync cancelled. What was fetched is kept."));
    } else if (fault == Fault::Unreachable || fault == Fault::Busy || fault == Fault::Storage || error.isTransient() ||
               m_profile.id.isEmpty()) {
        m_syncBanner->say(Tone::Warning, tr("Showing the cache. %1").arg(error.message()), tr("Try again"),
                          [this] { m_actions.find("sync")->trigger(); });
    } else {
        m_syncBanner->say(Tone::Bad, tr("Showing the cache. %1").arg(error.message()), tr("Connection settings…"),
                          [this] { editProfile(m_profile); });
    }
}

void MainWindow::copyDiagnostics() {
    const auto copy = [this](const QString& site) {
        QApplication::clipboard()->setText(describeProgram() + site);
        report(Tone::Good, tr("The diagnostics are on the clipboard. They hold no secrets, names or addresses."));
    };
    if (m_workbench == nullptr) {
        copy({});
    } else {
        m_workbench->shell().read(
            m_workbench,
            [connection = m_site->connection()](Database& database) { return describeSite(database, connection); },
            copy);
    }
}

void MainWindow::report(Tone tone, const QString& text) {
    if (tone == Tone::Good || tone == Tone::Plain) {
        statusBar()->showMessage(text, 10000);
    } else {
        m_newsBanner->say(tone, text, tr("Dismiss"), [this] { m_newsBanner->clear(); });
    }
}

void MainWindow::closeEvent(QCloseEvent* event) {
    m_settings.setValue("geometry", saveGeometry());
    QMainWindow::closeEvent(event);
}

} // namespace tw
