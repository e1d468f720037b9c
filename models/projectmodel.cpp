#include "models/projectmodel.h"

#include "models/display.h"
#include "models/draggedrows.h"
#include "services/core/text.h"

#include <QMimeData>

namespace tw {
namespace {

const char* const mimeType = "application/x-tabwarden-project";

QString draggedId(const QMimeData* data) {
    return QString::fromUtf8(data->data(mimeType));
}

} // namespace

int ProjectModel::Places::add(Node node) {
    const int position = int(nodes.size());
    node.row = int(nodes[node.parent].children.size());
    nodes[node.parent].children << position;
    positions[node.id] = position;
    nodes << node;
    return position;
}

void ProjectModel::Places::addProjects(const QString& parentId, int parent) {
    for (const QString& id : tree.childrenOf(parentId)) {
        const QString lock = tree.lockOver(id);
        const QString note =
            lock.isEmpty() ? QString() : tr("Permissions are locked to %1.").arg(inQuotes(tree.pathOf(lock)));
        addProjects(id, add({id, tree.project(id).name(), lock.isEmpty() ? "folder" : "lock", note, parent}));
    }
}

ProjectModel::ProjectModel(Site& site, QObject* parent)
    : QAbstractItemModel(parent), m_reloader(site, [this]() -> Reloader::Read {
          return [this](Database& database) -> Reloader::Apply {
              return [this, places = read(database)]() mutable { replace(places); };
          };
      }) {
    m_places.add({everything, tr("All content"), "collection"});
    m_reloader.restart();
}

ProjectModel::Places ProjectModel::read(Database& database) {
    QStringList columns = stream(Kind::Project).keys();
    // The window is not usable until the tree has loaded, and these two columns take as long to read as all the others.
    columns.removeIf([](const QString& key) { return key == field::ownerName || key == field::version; });
    Places places{ProjectTree(recordsAt(database, selectKeys(database, queryOf(Kind::Project)), columns))};
    places.add({everything, tr("All content"), "collection"});
    places.addProjects({}, 0);
    int spaces = 0;
    for (const Choice& owner : personalSpaceOwners(database)) {
        spaces = spaces != 0 ? spaces : places.add({personal, tr("Personal spaces"), "person-badge"});
        places.add(
            {personal + owner.value, owner.label.isEmpty() ? tr("Unknown user") : owner.label, "person", {}, spaces});
    }
    return places;
}

void ProjectModel::replace(Places& places) {
    if (places.nodes == m_places.nodes) {
        std::swap(m_places, places);
        return;
    }
    // A sync can add, move and remove many projects at once. Following each by its id keeps the selection and the
    // expanded branches.
    emit layoutAboutToBeChanged();
    const QModelIndexList from = persistentIndexList();
    QStringList ids;
    for (const QModelIndex& each : from) {
        ids << nodeAt(each).id;
    }
    std::swap(m_places, places);
    QModelIndexList to;
    for (const QString& id : ids) {
        to << indexOf(id);
    }
    changePersistentIndexList(from, to);
    emit layoutChanged();
}

QModelIndex ProjectModel::indexOf(const QString& id) const {
    const int position = m_places.positions.value(id);
    return position == 0 ? QModelIndex() : createIndex(m_places.nodes[position].row, 0, quintptr(position));
}

QList<Filter> ProjectModel::filtersFor(const QString& id) const {
    if (id == everything) {
        return {};
    }
    if (!id.startsWith(personal)) {
        return {{{field::projectId, field::parentProjectId}, Filter::Test::OneOf, tree().subtree(id)}};
    }
    QList<Filter> filters{{{field::projectId}, Filter::Test::IsNull}};
    if (id != personal) {
        filters.append({{field::ownerId}, Filter::Test::Equals, id.mid(personal.size())});
    }
    return filters;
}

QString ProjectModel::placeOf(const Record& item) {
    if (item.kind() == Kind::Project) {
        return item.id();
    }
    if (!item.value(field::projectId).isNull()) {
        return item[field::projectId];
    }
    return item.kind() == Kind::Workbook || item.kind() == Kind::View ? personal + item[field::ownerId] : everything;
}

QModelIndex ProjectModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? createIndex(row, column, quintptr(nodeAt(parent).children[row]))
                                         : QModelIndex();
}

QModelIndex ProjectModel::parent(const QModelIndex& child) const {
    return indexOf(m_places.nodes[nodeAt(child).parent].id);
}

int ProjectModel::rowCount(const QModelIndex& parent) const {
    return int(nodeAt(parent).children.size());
}

QVariant ProjectModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    const Node& node = nodeAt(index);
    switch (role) {
    case Qt::DisplayRole:
        return node.name;
    case Qt::ToolTipRole:
        return plainToolTip((node.name + '\n' + node.note).trimmed());
    case IconRole:
        return node.icon;
    case IdRole:
        return node.id;
    default:
        return {};
    }
}

Qt::ItemFlags ProjectModel::flags(const QModelIndex& index) const {
    const QString& id = nodeAt(index).id;
    const bool isProject = !tree().project(id).isNull();
    return QAbstractItemModel::flags(index)
        .setFlag(Qt::ItemIsDragEnabled, isProject)
        .setFlag(Qt::ItemIsDropEnabled, !id.startsWith(personal));
}

QStringList ProjectModel::mimeTypes() const {
    return {mimeType, DraggedRows::mimeType, "text/uri-list"};
}

QMimeData* ProjectModel::mimeData(const QModelIndexList& indexes) const {
    auto* data = new QMimeData;
    data->setData(mimeType, nodeAt(indexes.value(0)).id.toUtf8());
    return data;
}

QString ProjectModel::newParentAt(const QModelIndex& index) const {
    return tree().project(nodeAt(index).id).id();
}

bool ProjectModel::canDropMimeData(const QMimeData* data, Qt::DropAction /*action*/, int /*row*/, int /*column*/,
                                   const QModelIndex& parent) const {
    const QString id = draggedId(data);
    const QString target = newParentAt(parent);
    if (qobject_cast<const DraggedRows*>(data) != nullptr) {
        return !target.isEmpty();
    }
    if (data->hasUrls()) {
        return !target.isEmpty() && data->urls().size() == 1 && data->urls().first().isLocalFile();
    }
    return flags(parent).testFlag(Qt::ItemIsDropEnabled) && !tree().project(id).isNull() &&
           tree().parentOf(id) != target && !tree().lineOf(target).contains(id);
}

bool ProjectModel::dropMimeData(const QMimeData* data, Qt::DropAction action, int row, int column,
                                const QModelIndex& parent) {
    if (!canDropMimeData(data, action, row, column, parent)) {
        return false;
    }
    if (const auto* rows = qobject_cast<const DraggedRows*>(data)) {
        emit rowsDropped(rows->keys(), newParentAt(parent));
    } else if (data->hasUrls()) {
        emit fileDropped(data->urls().first().toLocalFile(), newParentAt(parent));
    } else {
        emit moveRequested(draggedId(data), newParentAt(parent));
    }
    // Accepting would let a file manager take the drop for a move, and delete the file.
    return false;
}

} // namespace tw
