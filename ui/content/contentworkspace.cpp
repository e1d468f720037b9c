#include "ui/content/contentworkspace.h"

#include "services/operations/projects/projects.h"
#include "ui/dialogs/plandialog.h"
#include "ui/operations/operationform.h"
#include "ui/widgets/basics.h"
#include "ui/widgets/browser.h"
#include "ui/widgets/celldelegate.h"
#include "ui/widgets/filterbar.h"
#include "ui/widgets/splitter.h"

#include <QScopedValueRollback>

namespace tw {
namespace {

QList<const Stream*> listedStreams() {
    return streams({Kind::Workbook, Kind::View, Kind::Datasource, Kind::Flow, Kind::Project});
}

} // namespace

ContentWorkspace::ContentWorkspace(Shell& shell)
    : m_shell(shell), m_places(shell.site), m_tree(new QTreeView), m_browser(new Browser(shell)) {
    m_tree->setObjectName("projects");
    m_tree->setAccessibleName(tr("Projects"));
    m_tree->setModel(&m_places);
    m_tree->setItemDelegate(new CellDelegate(m_tree));
    m_tree->setHeaderHidden(true);
    m_tree->setUniformRowHeights(true);
    m_tree->setIndentation(14);
    m_tree->setDragDropMode(shell.site.connection().readOnly ? QAbstractItemView::NoDragDrop
                                                             : QAbstractItemView::DragDrop);
    m_tree->setDefaultDropAction(Qt::MoveAction);
    m_tree->setAutoExpandDelay(700);
    m_tree->setContextMenuPolicy(Qt::CustomContextMenu);
    m_tree->installEventFilter(this);
    m_browser->setStreams(listedStreams(),
                          {"name", "project_path", "owner_name", "updated_at", "total_view_count", "tags"});

    QVBoxLayout* side =
        column(nullptr, {m_tree, panel(row({shell.actions.buttonFor("newProject"), nullptr}, {6, 3, 6, 3}), "footer")});
    side->setContentsMargins(0, 8, 0, 0);
    Splitter* splitter = (new Splitter(shell.settings, "content"))->withPanes(panel(side), m_browser, {200, 1000});
    column(this, {splitter});
    setFocusProxy(m_browser);

    connect(m_tree->selectionModel(), &QItemSelectionModel::currentChanged, this, [this](const QModelIndex& index) {
        if (!m_moving && index.isValid()) {
            m_shell.navigator.go({"content", index.data(IdRole).toString()});
        }
    });
    connect(m_tree, &QTreeView::clicked, this, [this] {
        m_browser->view().clearSelection();
        selectProject();
    });
    connect(m_tree, &QTreeView::customContextMenuRequested, this, [this](const QPoint& position) {
        selectProject();
        m_shell.actions.popUpContextMenu(m_tree, m_tree->viewport()->mapToGlobal(position));
    });
    connect(&m_places.reloader(), &Reloader::loaded, this, [this] {
        // A project just made is in the cache before it is in the tree.
        if (!m_places.indexOf(m_place).isValid() &&
            findRecord(m_shell.site.database(), {Kind::Project, m_place}).isNull()) {
            m_place = ProjectModel::everything;
        }
        showPlace();
    });
    connect(
        &m_places, &ProjectModel::moveRequested, this,
        [this](const QString& id, const QString& parentId) {
            const auto plan = [site = &m_shell.site, moved = m_places.tree().project(id),
                               parentId](const std::stop_token& stop) {
                return planUpdateProject(site, moved, {.parentId = parentId}, stop);
            };
            PlanDialog::openFor(m_shell, this, plan);
        },
        Qt::QueuedConnection);
    connect(
        &m_places, &ProjectModel::fileDropped, this,
        [this](const QString& file, const QString& id) {
            openDroppedFile(m_shell, this, file, m_places.tree().project(id));
        },
        Qt::QueuedConnection);
    connect(&m_browser->view(), &RecordView::chosen, this, &ContentWorkspace::noteLocation);
    connect(&m_browser->filters(), &FilterBar::changed, this, &ContentWorkspace::noteLocation);
}

std::optional<Location> ContentWorkspace::locate(const Record& record) {
    if (!listedStreams().contains(&record.stream())) {
        return std::nullopt;
    }
    return Location{"content", ProjectModel::placeOf(record),
                    record.kind() == Kind::Project ? ItemRef() : record.ref()};
}

void ContentWorkspace::showLocation(const Location& location) {
    if (location.section.isEmpty()) {
        showPlace();
        noteLocation();
        return;
    }
    const QScopedValueRollback moving(m_moving, true);
    m_place = location.section;
    m_showingViews = location.item.stream == &stream(Kind::View);
    m_browser->filters().setSearch(location.search);
    m_browser->setScope(location.scope, location.scopeLabel);
    showPlace();
    m_browser->reveal(location.item);
    if (location.item.isNull()) {
        selectProject();
    }
}

bool ContentWorkspace::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::FocusIn) {
        selectProject();
    } else if (event->type() == QEvent::Hide && !event->spontaneous() && m_shell.selection.source() == m_tree) {
        m_shell.selection.set(nullptr, {});
    }
    return Workspace::eventFilter(watched, event);
}

ItemRef ContentWorkspace::project() const {
    return {Kind::Project, m_place};
}

void ContentWorkspace::showPlace() {
    const QScopedValueRollback moving(m_moving, true);
    if (const QModelIndex index = m_places.indexOf(m_place); index != m_tree->currentIndex()) {
        m_tree->setCurrentIndex(index);
        m_tree->scrollTo(index);
    } else if (index.parent().isValid() && std::exchange(m_parentShown, index.parent()) != index.parent()) {
        m_tree->scrollTo(index);
    }
    // Projects are in the tree, and views outnumber all else five to one, so they show only when asked for.
    m_browser->setQuery({.streams = listedStreams(), .filters = m_places.filtersFor(m_place), .sort = "name"},
                        streams(m_showingViews ? Kinds{Kind::Project} : Kinds{Kind::Project, Kind::View}));
    m_browser->setContainer(project());
    if (m_shell.selection.source() == m_tree) {
        selectProject();
    }
}

void ContentWorkspace::selectProject() {
    const RowKey key = keyOf(m_shell.site.database(), project());
    m_shell.selection.set(m_tree, key.stream != nullptr ? QList<RowKey>{key} : QList<RowKey>());
}

void ContentWorkspace::noteLocation() {
    if (!m_moving) {
        const Record selected = m_browser->view().onlySelected();
        const Location current = m_shell.navigator.current();
        m_shell.navigator.amend({"content", m_place, selected.isNull() ? ItemRef() : selected.ref(),
                                 m_browser->view().records().query().search, current.scope, current.scopeLabel});
    }
}

} // namespace tw
