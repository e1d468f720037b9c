#pragma once

#include "services/cache/database.h"
#include "services/domain/projecttree.h"
#include "services/domain/record.h"

#include <optional>

// Reading records from the cache.
namespace tw {

/// Identifies a cached record for as long as the record exists.
struct RowKey {
    const Stream* stream = nullptr;
    qint64 number = 0;

    bool operator==(const RowKey&) const = default;
};

inline size_t qHash(const RowKey& key, size_t seed = 0) {
    return qHashMulti(seed, key.stream, key.number);
}

QList<RowKey> selectKeys(Database& database, const Query& query);
/// Counts the rows that the query's conditions leave out only because a value is not known.
qint64 countUnknown(Database& database, const Query& query);
/// Null if the record is gone.
Record recordAt(Database& database, const RowKey& key);
// These functions skip records that are gone, and are far quicker than calling `recordAt` for each key. If `only` names
// columns, the others are not read and are null.
QHash<RowKey, Record> recordsByKey(Database& database, const QList<RowKey>& keys, const QStringList& only = {});
QList<Record> recordsAt(Database& database, const QList<RowKey>& keys, const QStringList& only = {});
void forEachRecord(Database& database, const QList<RowKey>& keys, const std::function<void(Record)>& visit,
                   const QStringList& only = {});
QList<Record> selectRecords(Database& database, const Query& query);
/// Null if the cache does not hold it.
Record findRecord(Database& database, const ItemRef& item);
/// The item of the site with this LUID, whatever its kind. Null if the cache has none.
ItemRef itemWithId(Database& database, const QString& id);
ProjectTree projectTree(Database& database);

Query queryOf(Kind kind, const QList<Filter>& filters = {});
Query searchEverything(const QString& text);

/// The best matches for the text. Lineage and files, which are large, come last and are searched only for three or more
/// characters.
QList<Record> quickSearch(Database& database, const QString& text, int limit);

/// The item that a column of a record links to, or null.
ItemRef linkTarget(Database& database, const Record& record, const Column& column);

/// The key of an item's record. It has no stream if the item is not in the cache.
RowKey keyOf(Database& database, const ItemRef& item);

struct Choice {
    QString value;
    QString label;
};

/// The distinct texts in a column of these streams, sorted, up to 20,000. The key may be dotted.
QStringList textsIn(Database& database, const QList<const Stream*>& streams, const QString& key);
/// The users who have workbooks in their personal space, labelled with their names.
QList<Choice> personalSpaceOwners(Database& database);

} // namespace tw
