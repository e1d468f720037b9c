#include "ui/features/content/contentpage.h"

#include "services/operations/catalog/catalog.h"
#include "services/operations/projects/projects.h"
#include "ui/kit/basics.h"
#include "ui/kit/celldelegate.h"
#include "ui/kit/splitter.h"
#include "ui/plans/operationform.h"
#include "ui/plans/plandialog.h"
#include "ui/tables/browser.h"
#include "ui/tables/filterbar.h"
#include "ui/tables/tables.h"

#include <QFocusEvent>
#include <QScopedValueRollback>

namespace tw {
namespace {

QList<const Stream*> listedStreams() {
    return streams({Kind::Workbook, Kind::View, Kind::Datasource, Kind::Flow, Kind::Project});
}

} // namespace

ContentPage::ContentPage(OpenSite& site, Tables& tables, Actions& actions, Navigator& navigator, Selection& selection)
    : m_site(site), m_actions(actions), m_navigator(navigator), m_selection(selection), m_places(site),
      m_tree(new QTreeView), m_browser(tables.browser()) {
    m_tree->setObjectName("projects");
    m_tree->setAccessibleName(tr("Projects"));
    m_tree->setModel(&m_places);
    m_tree->setItemDelegate(new CellDelegate(m_tree));
    m_tree->setHeaderHidden(true);
    m_tree->setUniformRowHeights(true);
    m_tree->setIndentation(14);
    m_tree->setDragDropMode(site.connection().readOnly ? QAbstractItemView::NoDragDrop : QAbstractItemView::DragDrop);
    m_tree->setDefaultDropAction(Qt::MoveAction);
    m_tree->setAutoExpandDelay(700);
    m_tree->setContextMenuPolicy(Qt::CustomContextMenu);
    m_tree->installEventFilter(this);
    m_browser->setStreams(listedStreams(),
                          {"name", "project_path", "owner_name", "updated_at", "total_view_count", "tags"});

    m_browser->footer().addActionButtons({"tag", "move", "owner"});
    m_browser->view().setDragDropMode(site.isWritable() ? QAbstractItemView::DragOnly : QAbstractItemView::NoDragDrop);
    QVBoxLayout* side =
        column(nullptr, {m_tree, panel(row({actions.buttonFor("newProject"), nullptr}, {8, 5, 6, 5}), "footer")});
    side->setContentsMargins(0, 8, 0, 0);
    Splitter* splitter = tables.splitter("content")->withPanes(panel(side), m_browser, {170, 1000});
    column(this, {splitter});
    setFocusProxy(m_browser);

    connect(m_tree->selectionModel(), &QItemSelectionModel::currentChanged, this, [this](const QModelIndex& index) {
        if (!m_moving && index.isValid()) {
            m_navigator.go({"content", index.data(IdRole).toString()});
        }
    });
    connect(m_tree, &QTreeView::clicked, this, [this] {
        m_browser->view().clearSelection();
        selectProject();
    });
    connect(m_tree, &QTreeView::customContextMenuRequested, this, [this](const QPoint& position) {
        selectProject();
        m_selection.whenKnown(
            this, [this, position] { m_actions.popUpContextMenu(m_tree, m_tree->viewport()->mapToGlobal(position)); });
    });
    connect(&m_places.reloader(), &Reloader::loaded, this, [this] {
        showPlace();
        if (!m_places.indexOf(m_place).isValid()) {
            leaveIfGone();
        }
    });
    // Queued, so that the drag has ended before a dialog opens.
    connect(&m_places, &ProjectModel::moveRequested, this, &ContentPage::moveProject, Qt::QueuedConnection);
    connect(&m_places, &ProjectModel::rowsDropped, this, &ContentPage::moveContent, Qt::QueuedConnection);
    connect(
        &m_places, &ProjectModel::fileDropped, this,
        [this](const QString& file, const QString& id) {
            openDroppedFile(m_site, this, file, m_places.tree().project(id));
        },
        Qt::QueuedConnection);
    connect(&m_browser->view(), &RecordView::chosen, this, &ContentPage::noteLocation);
    connect(&m_browser->filters(), &FilterBar::changed, this, &ContentPage::noteLocation);
}

std::optional<Location> ContentPage::locate(const Record& record) {
    if (!listedStreams().contains(&record.stream())) {
        return std::nullopt;
    }
    return Location{"content", ProjectModel::placeOf(record),
                    record.kind() == Kind::Project ? ItemRef() : record.ref()};
}

void ContentPage::showLocation(const Location& location) {
    // A location holds one item at most, so Back keeps a larger selection by leaving the page as it is.
    if (location.part.isEmpty() || (location == m_noted && m_browser->view().selectedRowNumbers().size() > 1)) {
        showPlace();
        noteLocation();
        return;
    }
    const QScopedValueRollback moving(m_moving, true);
    m_place = location.part;
    m_showingViews = location.item.stream == &stream(Kind::View);
    m_browser->filters().setSearch(location.search);
    m_browser->setScope(location.scope, location.scopeLabel);
    showPlace();
    m_browser->reveal(location.item);
    if (location.item.isNull()) {
        selectProject();
    }
}

bool ContentPage::eventFilter(QObject* watched, QEvent* event) {
    // The focus also comes back from the context menu, just before its action needs the selection.
    if (event->type() == QEvent::FocusIn && m_selection.source() != m_tree &&
        m_selection.followsFocus(dynamic_cast<QFocusEvent*>(event)->reason())) {
        selectProject();
    } else if (event->type() == QEvent::Hide && !event->spontaneous()) {
        m_selection.clearFrom(m_tree);
    }
    return WindowPage::eventFilter(watched, event);
}

ItemRef ContentPage::project() const {
    const bool isProject = m_place != ProjectModel::everything && !m_place.startsWith(ProjectModel::personal);
    return isProject ? ItemRef(Kind::Project, m_place) : ItemRef();
}

void ContentPage::leaveIfGone() {
    // A project just made is in the cache before it is in the tree.
    m_site.read(
        this, [item = project()](Database& database) { return keyOf(database, item); },
        [this, place = m_place](const RowKey& key) {
            if (key.stream == nullptr && place == m_place) {
                m_place = ProjectModel::everything;
                showPlace();
            }
        });
}

void ContentPage::moveProject(const QString& id, const QString& parentId) {
    PlanDialog::openFor(m_site, this,
                        [site = &m_site, moved = m_places.tree().project(id), parentId](const std::stop_token& stop) {
                            return planUpdateProject(site, moved, {.parentId = parentId}, stop);
                        });
}

void ContentPage::moveContent(const QList<RowKey>& keys, const QString& projectId) {
    m_site.read(
        this, [keys](Database& database) { return recordsAt(database, keys); },
        [this, target = m_places.tree().project(projectId)](const QList<Record>& items) {
            const Operation& move = catalog()["move"];
            const QList<ChosenItem> chosen{{target, '/' + target[field::path]}};
            askForInputs(m_site, this, move, {}, move.withSelected({}, items).set(input::destination, chosen));
        });
}

void ContentPage::showPlace() {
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
    SavedQuestion here{.project = project().id};
    if (m_place.startsWith(ProjectModel::personal)) {
        here.where = {{field::projectId, Comparison::Is}};
        here.where << (m_place == ProjectModel::personal
                           ? QList<Condition>()
                           : QList<Condition>{
                                 {field::ownerId, Comparison::Is, m_place.mid(ProjectModel::personal.size())}});
    }
    m_browser->setSavedAs(here);
    m_browser->setContainer(project());
    if (m_selection.source() == m_tree && !m_selection.isOnly(project())) {
        selectProject();
    }
}

void ContentPage::selectProject() {
    m_selection.setItems(m_tree, project().isNull() ? QList<ItemRef>() : QList<ItemRef>{project()});
}

void ContentPage::noteLocation() {
    if (!m_moving) {
        const Record selected = m_browser->view().onlySelected();
        const Location current = m_navigator.current();
        m_noted = {"content",
                   m_place,
                   selected.isNull() ? ItemRef() : selected.ref(),
                   m_browser->view().records().query().search,
                   current.scope,
                   current.scopeLabel};
        m_navigator.amend(m_noted);
    }
}

} // namespace tw
