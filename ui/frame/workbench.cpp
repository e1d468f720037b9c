#include "ui/frame/workbench.h"

#include "services/lineage/lookup.h"
#include "ui/frame/itemactions.h"
#include "ui/frame/palette.h"
#include "ui/operations/operationform.h"
#include "ui/widgets/basics.h"
#include "ui/widgets/filterbar.h"

#include <QActionGroup>
#include <QDropEvent>
#include <QMimeData>
#include <QToolBar>

namespace tw {

Workbench::Workbench(Site& site, const Profile& profile, QSettings& settings, Actions& actions,
                     std::function<void(Tone, const QString&)> report, QWidget* parent)
    : QWidget(parent), m_sync(site), m_policy(settings, profile.id),
      m_shell{site, profile, m_sync, actions, m_navigator, m_selection, settings, m_policy, std::move(report)},
      m_pages(new QStackedWidget) {
    addActions();
    addItemActions(m_shell, this);
    addTableActions(m_shell, this);
    QHBoxLayout* layout = row({makeSideBar(), m_pages});
    layout->setSpacing(0);
    setLayout(layout);
    setAcceptDrops(!site.connection().readOnly);
    connect(&m_navigator, &Navigator::moved, this, &Workbench::showLocation);
    connect(&m_navigator, &Navigator::openRequested, this, &Workbench::openItem);
    connect(&m_selection, &Selection::changed, &actions, &Actions::refresh);
    site.cache().watchOtherProcesses();
    const auto last = std::ranges::find(m_specs, settings.value("workspace").toString(), &WorkspaceSpec::id);
    m_navigator.go({.workspace = (last == m_specs.end() || profile.id.isEmpty() ? m_specs.first() : *last).id});
}

Workbench::~Workbench() {
    // The children use the shell, which would otherwise be gone before them.
    m_selection.blockSignals(true);
    while (QWidget* child = findChild<QWidget*>(QString(), Qt::FindDirectChildrenOnly)) {
        delete child;
    }
}

void Workbench::dragEnterEvent(QDragEnterEvent* event) {
    if (const QList<QUrl> urls = event->mimeData()->urls(); urls.size() == 1 && urls.first().isLocalFile()) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void Workbench::dropEvent(QDropEvent* event) {
    // As a move, the drop would make a file manager delete the file.
    event->setDropAction(Qt::CopyAction);
    event->accept();
    QTimer::singleShot(0, this, [this, file = event->mimeData()->urls().value(0).toLocalFile()] {
        openDroppedFile(m_shell, this, file, {});
    });
}

void Workbench::addActions() {
    const auto add = [this](const ActionSpec& spec) { m_shell.actions.add(this, spec); };
    const auto syncAction = [&](const QString& id, const QString& text, const QKeySequence& shortcut, Depth depth) {
        add({.id = id,
             .menu = Menu::Site,
             .text = text,
             .icon = "arrow-repeat",
             .shortcut = shortcut,
             .run =
                 [this, depth] {
                     m_shell.site.session().forgetRefusal();
                     m_sync.start(depth);
                 },
             .isEnabled = [this] { return !m_sync.isRunning(); },
             .startsGroup = depth == Depth::Normal});
    };
    syncAction("sync", tr("Sync"), Qt::Key_F5, Depth::Normal);
    syncAction("quickSync", tr("Quick sync"), {}, Depth::Quick);
    syncAction("fullSync", tr("Full sync"), Qt::SHIFT | Qt::Key_F5, Depth::Full);
    add({.id = "cancelSync",
         .menu = Menu::Site,
         .text = tr("Cancel sync"),
         .icon = "x-lg",
         .run = [this] { m_sync.cancel(); },
         .isEnabled = [this] { return m_sync.isRunning(); }});
    connect(&m_sync, &SyncDriver::changed, this, [this, was = false]() mutable {
        if (std::exchange(was, m_sync.isRunning()) != m_sync.isRunning()) {
            m_shell.actions.refresh();
        }
    });

    add({.id = "palette",
         .menu = Menu::Go,
         .text = tr("Search everything…"),
         .icon = "search",
         .shortcut = Qt::CTRL | Qt::Key_K,
         .run = [this] { (new Palette(m_shell, this))->show(); }});
    const auto filterBar = [this]() -> QWidget* {
        const QList<QLineEdit*> fields = m_pages->findChildren<QLineEdit*>("filter");
        const auto shown = std::ranges::find_if(fields, &QWidget::isVisible);
        return shown == fields.end() ? nullptr : *shown;
    };
    add({.id = "filter",
         .menu = Menu::Go,
         .text = tr("Filter this table"),
         .shortcut = QKeySequence::Find,
         .run = [filterBar] { filterBar()->setFocus(); },
         .isEnabled = [filterBar] { return filterBar() != nullptr; }});
    add({.id = "back",
         .menu = Menu::Go,
         .text = tr("Back"),
         .icon = "arrow-left",
         .shortcut = QKeySequence::Back,
         .run = [this] { m_navigator.back(); },
         .isEnabled = [this] { return m_navigator.canGoBack(); },
         .startsGroup = true});
    add({.id = "forward",
         .menu = Menu::Go,
         .text = tr("Forward"),
         .icon = "arrow-right",
         .shortcut = QKeySequence::Forward,
         .run = [this] { m_navigator.forward(); },
         .isEnabled = [this] { return m_navigator.canGoForward(); }});
}

QWidget* Workbench::makeSideBar() {
    auto* bar = new QToolBar;
    bar->setObjectName("sidebar");
    bar->setAccessibleName(tr("Workspaces"));
    bar->setOrientation(Qt::Vertical);
    bar->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
    bar->setIconSize({18, 18});
    auto* group = new QActionGroup(this);
    for (int index = 0; index < m_specs.size(); ++index) {
        const WorkspaceSpec& spec = m_specs[index];
        QAction* action = m_shell.actions.add(
            this, {.id = "go:" + spec.id,
                   .menu = Menu::Go,
                   .text = spec.title,
                   .icon = spec.icon,
                   .shortcut = index < 9 ? QKeySequence(Qt::CTRL | Qt::Key(Qt::Key_1 + index)) : QKeySequence(),
                   .run =
                       [this, id = spec.id] {
                           if (m_navigator.current().workspace != id) {
                               m_navigator.go({.workspace = id});
                           }
                       },
                   .startsGroup = index == 0});
        action->setCheckable(true);
        bar->addAction(group->addAction(action));
    }
    return bar;
}

void Workbench::showLocation(const Location& location) {
    if (!m_made.contains(location.workspace)) {
        m_made[location.workspace] = std::ranges::find(m_specs, location.workspace, &WorkspaceSpec::id)->make(m_shell);
        m_pages->addWidget(m_made[location.workspace]);
    }
    Workspace* workspace = m_made[location.workspace];
    const bool isOther = m_pages->currentWidget() != workspace;
    setFocusProxy(workspace);
    m_pages->setCurrentWidget(workspace);
    if (isOther) {
        workspace->setFocus();
    }
    workspace->showLocation(location);
    if (isOther && !m_shell.profile.id.isEmpty()) {
        m_shell.settings.setValue("workspace", location.workspace);
    }
    m_shell.actions.find("go:" + location.workspace)->setChecked(true);
    m_shell.actions.refresh();
}

void Workbench::openItem(const ItemRef& item) {
    const bool hasOwnId = item.stream->fetcher == Fetcher::List || hasLineage(*item.stream);
    const Record record = hasOwnId ? findRecord(m_shell.site.database(), item) : Record();
    for (const WorkspaceSpec& spec : m_specs) {
        if (const auto location = spec.locate && !record.isNull() ? spec.locate(record) : std::nullopt) {
            m_navigator.go(*location);
            return;
        }
    }
}

} // namespace tw
