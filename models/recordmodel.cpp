#include "models/recordmodel.h"

#include "models/display.h"
#include "models/draggedrows.h"
#include "services/cache/narrowing.h"

#include <map>

namespace tw {
namespace {

/// About a screenful.
constexpr int rowsAround = 40;
constexpr qsizetype mostWantedRows = 200;
constexpr qsizetype mostFetchedAtOnce = 600;

QStringList badgesOf(const Record& record) {
    QStringList badges;
    if (record[field::isCertified] == true) {
        badges << "certified";
    }
    if (record[field::labels].contains("deprecated", Qt::CaseInsensitive)) {
        badges << "deprecated";
    }
    return badges;
}

QHash<RowKey, Record> readRecords(Database& database, const QList<RowKey>& keys) {
    QHash<RowKey, Record> records = recordsByKey(database, keys);
    for (const RowKey& key : keys) {
        // A record that no longer exists is stored as null, so that it is not asked for again.
        records.insert(key, records.value(key));
    }
    return records;
}

} // namespace

/// Turns one list of keys into another in three steps: append the new keys, reorder with the removed keys last, and cut
/// those off.
struct RecordModel::Rearrangement {
    QList<RowKey> added;
    QList<RowKey> ordered;
    qsizetype kept = 0;
    /// For each old row, and then each added one, its place in `ordered`. Empty if nothing moves.
    QList<int> places;

    Rearrangement(const QList<RowKey>& before, const QList<RowKey>& after) : ordered(after), kept(after.size()) {
        if (before == after) {
            return;
        }
        // Row numbers are dense, so this is several times quicker than a hash.
        std::map<const Stream*, std::vector<int>> newRows;
        const auto newRowOf = [&newRows](const RowKey& key) -> int& {
            std::vector<int>& rows = newRows[key.stream];
            rows.resize(std::max(rows.size(), size_t(key.number) + 1), -1);
            return rows[key.number];
        };
        for (int row = 0; row < after.size() && !before.isEmpty(); ++row) {
            newRowOf(after[row]) = row;
        }
        std::vector<bool> isOld(after.size());
        for (const RowKey& key : before) {
            const int row = newRowOf(key);
            places << (row < 0 ? int(ordered.size()) : row);
            if (row < 0) {
                ordered << key;
            } else {
                isOld[row] = true;
            }
        }
        for (int row = 0; row < after.size(); ++row) {
            if (!isOld[row]) {
                added << after[row];
                places << row;
            }
        }
    }
};

RecordModel::RecordModel(Site& site, QObject* parent)
    : QAbstractTableModel(parent), m_site(site), m_reloader(site, [this] { return prepare(); }) {
    m_fetchSoon.setSingleShot(true);
    connect(&m_fetchSoon, &QTimer::timeout, this, &RecordModel::fetchWanted);
}

void RecordModel::setColumns(const QList<Column>& columns) {
    beginResetModel();
    m_columns = columns;
    m_keys.clear();
    m_coverage = {};
    m_doubts.clear();
    endResetModel();
    setQuery({});
}

void RecordModel::setQuery(const Query& query) {
    m_query = query;
    m_reloader.restart();
}

Reloader::Read RecordModel::prepare() {
    return [this, query = m_query, before = m_keys](Database& database) -> Reloader::Apply {
        const QList<RowKey> keys = selectKeys(database, query);
        return [this, change = Rearrangement(before, keys), first = readRecords(database, keys.mid(0, rowsAround)),
                coverage = coverageOf(database, query.streams), doubts = doubtsAbout(database, query)] {
            m_doubts = doubts;
            m_coverage = coverage;
            emit aboutToRearrange();
            hold(first, ++m_generation);
            rearrange(change);
        };
    };
}

void RecordModel::rearrange(const Rearrangement& change) {
    if (!change.added.isEmpty()) {
        beginInsertRows({}, rowCount(), rowCount() + int(change.added.size()) - 1);
        m_keys += change.added;
        endInsertRows();
    }
    if (!std::ranges::is_sorted(change.places)) {
        emit layoutAboutToBeChanged({}, VerticalSortHint);
        m_keys = change.ordered;
        const QModelIndexList from = persistentIndexList();
        QModelIndexList to;
        for (const QModelIndex& each : from) {
            to << index(change.places[each.row()], each.column());
        }
        changePersistentIndexList(from, to);
        emit layoutChanged({}, VerticalSortHint);
    }
    if (change.kept < m_keys.size()) {
        beginRemoveRows({}, int(change.kept), rowCount() - 1);
        m_keys.resize(change.kept);
        endRemoveRows();
    }
    if (rowCount() > 0 && columnCount() > 0) {
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    }
}

Record RecordModel::recordAt(int row) const {
    const RowKey key = keyAt(row);
    if (key.stream == nullptr) {
        return {};
    }
    if (!isFresh(key) && !m_wantedRows.contains(row)) {
        m_wantedRows << row;
        if (m_wantedRows.size() > mostWantedRows) {
            m_wantedRows.removeFirst();
        }
        m_fetchSoon.start(0);
    }
    return m_records.contains(key) ? m_records[key]->record : Record();
}

bool RecordModel::isFresh(const RowKey& key) const {
    return m_records.contains(key) && m_records[key]->generation == m_generation;
}

void RecordModel::fetchWanted() {
    if (m_isFetching) {
        return;
    }
    QSet<RowKey> keys;
    for (; !m_wantedRows.isEmpty() && keys.size() < mostFetchedAtOnce; m_wantedRows.removeLast()) {
        const int wanted = m_wantedRows.last();
        for (int row = std::max(0, wanted - rowsAround); row < std::min(rowCount(), wanted + rowsAround); ++row) {
            if (!isFresh(m_keys[row])) {
                keys << m_keys[row];
            }
        }
    }
    if (keys.isEmpty()) {
        return;
    }
    m_isFetching = true;
    m_site.launcher().start(
        this,
        [cache = &m_site.cache(), wanted = keys.values()](const std::stop_token& stop) {
            return awaited(cache->read([wanted](Database& database) { return readRecords(database, wanted); }, stop));
        },
        [this, generation = m_generation](const Records& records) {
            m_isFetching = false;
            hold(records, generation);
            if (rowCount() > 0 && columnCount() > 0) {
                emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
            }
            emit recordsArrived();
            fetchWanted();
        },
        [this](const Error& error) {
            m_isFetching = false;
            m_wantedRows.clear();
            emit m_reloader.failed(error.message());
        });
}

void RecordModel::hold(const Records& records, int generation) {
    for (const auto& [key, record] : records.asKeyValueRange()) {
        if (!isFresh(key)) {
            m_records.insert(key, new Held{record, generation});
        }
    }
}

Qt::ItemFlags RecordModel::flags(const QModelIndex& index) const {
    const Stream* kind = keyAt(index.row()).stream;
    return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsDragEnabled,
                                                     kind != nullptr && contentKinds.contains(kind->kind));
}

QStringList RecordModel::mimeTypes() const {
    return {DraggedRows::mimeType};
}

QMimeData* RecordModel::mimeData(const QModelIndexList& indexes) const {
    QList<RowKey> keys;
    QSet<int> rows;
    for (const QModelIndex& index : indexes) {
        if (!rows.contains(index.row())) {
            rows << index.row();
            keys << keyAt(index.row());
        }
    }
    return new DraggedRows(keys);
}

QVariant RecordModel::data(const QModelIndex& index, int role) const {
    const Record record = recordAt(index.row());
    const Column* column = record.isNull() ? nullptr : record.stream().column(m_columns[index.column()].key);
    if (column == nullptr) {
        return {};
    }
    switch (role) {
    case Qt::DisplayRole:
        return displayText(record, *column).simplified();
    case Qt::ToolTipRole:
        if (column->key == field::name) {
            QStringList lines{record.name(), data(index, NoteRole).toString(),
                              sentenceCase(badgesOf(record).join(", "))};
            lines.removeAll(QString());
            return plainToolTip(lines.join('\n'));
        }
        return plainToolTip(column->type == Type::Time ? exactTime(record.text(column->key))
                                                       : displayText(record, *column));
    case Qt::TextAlignmentRole:
        return headerData(index.column(), Qt::Horizontal, role);
    case IconRole: {
        const QString icon = lookOf(record[field::kind]).icon;
        return column->key == "name" ? (icon.isEmpty() ? record.stream().icon : icon) : QVariant();
    }
    case BadgesRole:
        return column->key == field::name ? badgesOf(record) : QVariant();
    case NoteRole:
        // Many workbooks have a view of the same name.
        return column->key == field::name && record.kind() == Kind::View ? record[field::workbookName].simplified()
                                                                         : QVariant();
    case PlainRole:
        return plainText(record.value(column->key));
    case TagsRole:
        return column->type == Type::List && column->look != Look::Capabilities ? record.value(column->key)
                                                                                : QVariant();
    case ToneRole:
        return int(toneOf(*column, record.value(column->key)));
    case IsLinkRole:
        return !column->linkColumn.isEmpty() && !record.value(column->linkColumn).isNull();
    default:
        return {};
    }
}

QVariant RecordModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= m_columns.size()) {
        return {};
    }
    if (role == Qt::TextAlignmentRole) {
        return int((m_columns[section].type == Type::Integer ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
    }
    if (role == KeyRole) {
        return m_columns[section].key;
    }
    return role == Qt::DisplayRole ? m_columns[section].label : QVariant();
}

} // namespace tw
