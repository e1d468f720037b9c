#pragma once

#include "models/reloader.h"
#include "services/cache/status.h"

#include <QAbstractTableModel>
#include <QCache>

namespace tw {

/// The rows of a query. It holds only their keys, and reads a record when it is shown. A reload moves, adds and
/// removes rows without a reset, so a selection survives a sync, a sort and a filter.
class RecordModel : public QAbstractTableModel {
    Q_OBJECT
public:
    explicit RecordModel(Site& site, QObject* parent = nullptr);

    /// Starts afresh with other columns, and no rows until the next `setQuery` has loaded.
    void setColumns(const QList<Column>& columns);
    const QList<Column>& columns() const { return m_columns; }
    void setQuery(const Query& query);
    const Query& query() const { return m_query; }

    Reloader& reloader() { return m_reloader; }
    const Coverage& coverage() const { return m_coverage; }

    RowKey keyAt(int row) const { return m_keys.value(row); }
    /// -1 if it is not among the rows.
    int rowOf(const RowKey& key) const { return int(m_keys.indexOf(key)); }
    /// Null if it has just been removed.
    Record recordAt(int row) const;
    /// What a cell links to, or null.
    ItemRef linkAt(const QModelIndex& index) const;

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : int(m_keys.size()); }
    int columnCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : int(m_columns.size());
    }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    struct Rearrangement;
    Reloader::Read prepare();
    void rearrange(const Rearrangement& change);

    Site& m_site;
    Query m_query;
    QList<Column> m_columns;
    QList<RowKey> m_keys;
    Coverage m_coverage;
    mutable QCache<RowKey, Record> m_records{600};
    Reloader m_reloader;
};

} // namespace tw
