#include "models/recordmodel.h"

#include "models/display.h"
#include "services/core/log.h"

#include <map>

namespace tw {

/// From one list of keys to another in three moves: append the new, put all in order with the vanished last, cut those.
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
    : QAbstractTableModel(parent), m_site(site), m_reloader(site, [this] { return prepare(); }) {}

void RecordModel::setColumns(const QList<Column>& columns) {
    beginResetModel();
    m_columns = columns;
    m_keys.clear();
    m_coverage = {};
    endResetModel();
    setQuery({});
}

void RecordModel::setQuery(const Query& query) {
    m_query = query;
    m_reloader.restart();
}

Reloader::Read RecordModel::prepare() {
    return [this, query = m_query, before = m_keys](Database& database) -> Reloader::Apply {
        return [this, change = Rearrangement(before, selectKeys(database, query)),
                coverage = coverageOf(database, query.streams)] {
            m_coverage = coverage;
            rearrange(change);
        };
    };
}

void RecordModel::rearrange(const Rearrangement& change) {
    m_records.clear();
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
    if (!m_records.contains(key)) {
        try {
            m_records.insert(key, new Record(tw::recordAt(m_site.database(), key)));
        } catch (const Error& error) {
            // Painting cannot report it; the next reload or sync does.
            qCDebug(logCache).noquote() << error.message();
            return {};
        }
    }
    return *m_records[key];
}

ItemRef RecordModel::linkAt(const QModelIndex& index) const {
    const Record record = recordAt(index.row());
    const Column* column = record.isNull() ? nullptr : record.stream().column(m_columns[index.column()].key);
    return column != nullptr ? linkTarget(m_site.database(), record, *column) : ItemRef();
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
        return plainToolTip(column->type == Type::Time ? exactTime(record.text(column->key))
                                                       : displayText(record, *column));
    case Qt::TextAlignmentRole:
        return headerData(index.column(), Qt::Horizontal, role);
    case IconRole: {
        const QString icon = lookOf(record[field::kind]).icon;
        return column->key == "name" ? (icon.isEmpty() ? record.stream().icon : icon) : QVariant();
    }
    case PlainRole:
        return plainText(record.value(column->key));
    case TagsRole:
        return column->type == Type::List ? record.value(column->key) : QVariant();
    case ToneRole:
        return int(toneOf(column->key, record.text(column->key)));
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
    return role == Qt::DisplayRole ? m_columns[section].label : QVariant();
}

} // namespace tw
