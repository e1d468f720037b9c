#pragma once

#include "services/cache/accesshistory.h"
#include "services/cache/query.h"

#include <QSet>

namespace tw {

/// How long after a write Tableau's lists may still show the old state.
constexpr qint64 listLagMilliseconds = 8000;

/// The ids of the items that a plan changed so recently that Tableau's lists may still show their old state.
QStringList laggingIds(Database& database);

/// Whether a plan changed the item recently enough that a sync still in progress may have listed its old state.
bool wasWrittenLately(Database& database, const QString& id);

/// Whether the record from a list reflects the write, or a later change. A null record means that the item does not
/// exist.
bool supersedes(const Record& listed, const Record& written);

/// Changes the cache within one transaction, keeping the search index and the history in step with it.
class Store {
public:
    enum class Shape {
        Whole,  ///< From a list with all its fields: an absent column becomes null.
        Narrow, ///< From a reply that may leave out sticky columns.
    };
    struct Listed {
        QList<qint64> rows;
        /// The ids of rows that were not stored, because the list may not show a plan's write yet.
        QStringList doubted;
    };

    explicit Store(Database& database) : m_database(database), m_access(database) {}
    Database& database() { return m_database; }

    qint64 put(const Record& record, Shape shape = Shape::Narrow);
    /// Stores records from a list. They must all belong to one stream.
    Listed putListed(const QList<Record>& records, Shape shape);
    void remove(const ItemRef& item);
    /// Stores the result of reading one item. A null record means that the item is gone.
    void putOrRemove(const ItemRef& item, const Record& record);

    /// These store the result of a plan's write. Removing an item also removes what Tableau deletes with it.
    void putWritten(const Record& record);
    void removeWritten(const ItemRef& item);

    /// Stores an item's child list. Only if the list is `whole` are the item's other children removed and the item
    /// marked as fetched.
    void putChildren(const Stream& stream, const QString& parentId, const QString& stamp, const QList<Record>& records,
                     bool whole);

    /// Marks an item's child list as unknown. This is not logged as a change to the site.
    void forgetChildren(const Stream& stream, const QString& parentId);
    void removeChild(const ItemRef& child);
    /// Ends the work, and returns the names of the tables that changed.
    QSet<QString> finish();

private:
    struct StoredRow {
        qint64 number = 0;
        /// The values of the stored columns; empty if there is no such row.
        QVariantList values;
    };
    /// The matching rows, by id.
    QHash<QString, StoredRow> rowsWhere(const Stream& stream, const QString& condition, const QVariantList& arguments);
    /// `row` holds the cached values on entry, and the new values on return.
    void store(const Record& record, StoredRow& row, Shape shape, bool withHistory);
    void removeRow(const RowKey& key, bool withHistory);

    void noteWrite(const QString& id);
    bool keepsHistory(const Stream& stream);

    Database& m_database;
    AccessHistory m_access;

    QHash<const Stream*, bool> m_history;
};

} // namespace tw
