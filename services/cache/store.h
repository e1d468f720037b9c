#pragma once

#include "services/cache/accesshistory.h"
#include "services/cache/query.h"

#include <QSet>

namespace tw {

/// How long Tableau's lists are allowed to lag a write.
constexpr qint64 listLagMilliseconds = 8000;

/// The items that plans wrote so lately that a list may still show them as they were.
QStringList laggingIds(Database& database);

/// Whether a listing that is still being worked on may have been read before a plan's write showed in it.
bool wasWrittenLately(Database& database, const QString& id);

/// Whether a listed record shows a write, or something later. Either is null if the item is not there.
bool supersedes(const Record& listed, const Record& written);

/// Changes the mirror within one transaction, keeping the search index and the history in step with it.
class Store {
public:
    enum class Shape {
        Whole,  ///< From the list with all its fields: what is absent is null.
        Narrow, ///< From a reply that may leave out sticky columns.
    };
    struct Listed {
        QList<qint64> rows;
        /// Rows that were not stored, because the list may not show a plan's write yet.
        QStringList doubted;
    };

    explicit Store(Database& database) : m_database(database), m_access(database) {}
    Database& database() { return m_database; }

    qint64 put(const Record& record, Shape shape = Shape::Narrow);
    /// They are all of one stream.
    Listed putListed(const QList<Record>& records, Shape shape);
    void remove(const ItemRef& item);
    /// For the result of reading one item: a null record means that it is gone.
    void putOrRemove(const ItemRef& item, const Record& record);

    /// For what a plan did. Removing an item also removes what Tableau deletes with it.
    void putWritten(const Record& record);
    void removeWritten(const ItemRef& item);

    /// Stores one item's own list. Only if it is `whole` are its other rows removed and the item marked as fetched.
    void putChildren(const Stream& stream, const QString& parentId, const QString& stamp, const QList<Record>& records,
                     bool whole);

    /// Makes an item's own list unknown, which is no change to the site.
    void forgetChildren(const Stream& stream, const QString& parentId);
    void removeChild(const ItemRef& child);
    /// Ends the work, and returns the names of the tables that changed.
    QSet<QString> finish();

private:
    struct StoredRow {
        qint64 number = 0;
        /// Of the stored columns; empty if there is no such row.
        QVariantList values;
    };
    /// By id.
    QHash<QString, StoredRow> rowsWhere(const Stream& stream, const QString& condition, const QVariantList& arguments);
    /// `row` is what the cache holds of it, before and after.
    void store(const Record& record, StoredRow& row, Shape shape, bool withHistory);
    void removeRow(const RowKey& key, bool withHistory);

    void noteChange(const Record& record, const QString& change, const QString& field = {}, const QVariant& before = {},
                    const QVariant& after = {});
    void noteWrite(const QString& id);
    bool keepsHistory(const Stream& stream);

    Database& m_database;
    AccessHistory m_access;

    QHash<const Stream*, bool> m_history;
};

} // namespace tw
