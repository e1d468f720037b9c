#pragma once

#include "models/reloader.h"
#include "services/cache/status.h"

#include <QAbstractTableModel>
#include <QCache>

namespace tw {

/// The rows of a query. The model holds only their keys, and reads the records near the visible rows off the GUI
/// thread. A reload moves, adds and removes rows without a reset, so a selection survives a sync, a sort and a filter.
class RecordModel : public QAbstractTableModel {
    Q_OBJECT
public:
    explicit RecordModel(Site& site, QObject* parent = nullptr);

    /// Resets the model with new columns. It has no rows until the next `setQuery` has loaded.
    void setColumns(const QList<Column>& columns);
    const QList<Column>& columns() const { return m_columns; }
    void setQuery(const Query& query);
    const Query& query() const { return m_query; }

    Reloader& reloader() { return m_reloader; }
    const Coverage& coverage() const { return m_coverage; }

    /// A warning about rows that the query's conditions may have wrongly left out. Empty if there is none.
    const QString& doubts() const { return m_doubts; }

    RowKey keyAt(int row) const { return m_keys.value(row); }
    /// The row that has this key, or -1.
    int rowOf(const RowKey& key) const { return int(m_keys.indexOf(key)); }
    /// The row's record as it was last read. If it may have changed, this also schedules another read. Null before the
    /// first read, and once the item has been removed.
    Record recordAt(int row) const;
    /// Whether rows or records are still being read.
    bool isLoading() const { return m_reloader.isBusy() || m_isFetching || !m_wantedRows.isEmpty(); }

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : int(m_keys.size()); }
    int columnCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : int(m_columns.size());
    }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

    Qt::ItemFlags flags(const QModelIndex& index) const override;
    Qt::DropActions supportedDragActions() const override { return Qt::MoveAction; }
    QStringList mimeTypes() const override;
    QMimeData* mimeData(const QModelIndexList& indexes) const override;

signals:
    void aboutToRearrange();
    void recordsArrived();

private:
    struct Rearrangement;
    using Records = QHash<RowKey, Record>;
    struct Held {
        Record record;
        /// The number of the reload after which the record was read.
        int generation = 0;
    };

    Reloader::Read prepare();
    void rearrange(const Rearrangement& change);
    bool isFresh(const RowKey& key) const;
    void fetchWanted();
    void hold(const Records& records, int generation);

    Site& m_site;
    Query m_query;
    QList<Column> m_columns;
    QList<RowKey> m_keys;
    Coverage m_coverage;
    QString m_doubts;
    QCache<RowKey, Held> m_records{1500};
    int m_generation = 0;
    mutable QList<int> m_wantedRows;
    mutable QTimer m_fetchSoon;
    bool m_isFetching = false;
    Reloader m_reloader;
};

} // namespace tw
