#include "ui/window/workbench.h"

#include "services/lineage/lookup.h"
#include "ui/features/documents/files.h"
#include "ui/kit/basics.h"
#include "ui/kit/manual.h"
#include "ui/plans/operationform.h"
#include "ui/tables/filterbar.h"

#include <QActionGroup>
#include <QDropEvent>
#include <QFileInfo>
#include <QMimeData>
#include <QToolBar>

namespace tw {

Workbench::Workbench(OpenSite& site, Actions& actions, SettingsPages& settingsPages, QSettings& settings,
                     const Profiles& profiles, Sites sites)
    : m_site(site), m_actions(actions), m_settingsPages(settingsPages), m_settings(settings), m_sites(std::move(sites)),
      m_sync(site), m_selection(site), m_policy(settings, site.profile().id, QFileInfo(site.cache().path()).path()),
      m_tables(site, actions, m_navigator, m_selection, m_sync, m_policy, settings), m_specs(featureWorkspaces()),
      m_pages(new QStackedWidget) {
    addActions();
    addFeatureActions(profiles);
    m_tables.addActions(this);
    QToolBar* sideBar = makeSideBar();
    addQuestions(sideBar);
    QHBoxLayout* layout = row({sideBar, m_pages});
    layout->setSpacing(0);
    setLayout(layout);
    setAcceptDrops(!site.connection().readOnly);
    connect(&m_navigator, &Navigator::moved, this, &Workbench::showLocation);
    connect(&m_navigator, &Navigator::openRequested, this, &Workbench::openItem);
    connect(&m_selection, &Selection::changed, &actions, &Actions::refresh);
    site.cache().watchOtherProcesses();
    const auto last = std::ranges::find(m_specs, settings.value("workspace").toString(), &WorkspaceSpec::id);
    m_navigator.go({.workspace = (last == m_specs.end() || site.profile().id.isEmpty() ? m_specs.first() : *last).id});
}

Workbench::~Workbench() {
    // The children use the members, which would otherwise be gone before them.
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
        openDroppedFile(m_site, this, file, {});
    });
}

void Workbench::addActions() {
    const auto add = [this](const ActionSpec& spec) { m_actions.add(this, spec); };
    const auto filterBar = [this]() -> QWidget* {
        const QList<QLineEdit*> fields = m_pages->findChildren<QLineEdit*>("filter");
        const auto shown = std::ranges::find_if(fields, &QWidget::isVisible);
        return shown == fields.end() ? nullptr : *shown;
    };
    add({.id = "filter",
         .menu = Menu::Go,
         .text = tr("Filter this table"),
         .shortcut = QKeySequence::Find,
         .run =
             [filterBar] {
                 if (QWidget* field = filterBar()) {
                     field->setFocus();
                 }
             },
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

QToolBar* Workbench::makeSideBar() {
    auto* bar = new QToolBar;
    bar->setObjectName("sidebar");
    bar->setAccessibleName(tr("Workspaces"));
    bar->setOrientation(Qt::Vertical);
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    bar->setIconSize({16, 16});
    auto* group = new QActionGroup(this);
    for (int index = 0; index < m_specs.size(); ++index) {
        const WorkspaceSpec& spec = m_specs[index];
        QAction* action = m_actions.add(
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
        group->addAction(action);
        if (spec.isInSideBar) {
            addToSideBar(bar, action);
        }
    }
    return bar;
}

void Workbench::addToSideBar(QToolBar* bar, QAction* action) {
    // The style leaves no room between a button's icon and its text.
    action->setIconText(' ' + bar->fontMetrics().elidedText(action->text(), Qt::ElideRight, 72));
    bar->addAction(action);
    bar->widgetForAction(action)->setFixedWidth(106);
}

void Workbench::showLocation(const Location& location) {
    if (!m_made.contains(location.workspace)) {
        const auto spec = std::ranges::find(m_specs, location.workspace, &WorkspaceSpec::id);
        m_made[location.workspace] = spec->make();
        setManualPage(m_made[location.workspace], spec->manualPage);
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
    if (isOther && !m_site.profile().id.isEmpty()) {
        m_settings.setValue("workspace", location.workspace);
    }
    m_actions.find("go:" + location.workspace)->setChecked(true);
    m_actions.refresh();
}

void Workbench::openItem(const ItemRef& item) {
    if (!item.isNull() && item.kind() == Kind::File) {
        lookInside(m_site, item, this);
        return;
    }
    // Rows of a log or of a per-item list can share an id.
    if (item.isNull() || (item.stream->fetcher != Fetcher::List && item.stream->fetcher != Fetcher::Whole &&
                          !hasLineage(*item.stream))) {
        return;
    }
    m_site.read(
        this, [item](Database& database) { return findRecord(database, item); },
        [this](const Record& record) {
            for (const WorkspaceSpec& spec : std::as_const(m_specs)) {
                if (const auto location = spec.locate && !record.isNull() ? spec.locate(record) : std::nullopt) {
                    m_navigator.go(*location);
                    return;
                }
            }
        });
}

} // namespace tw
