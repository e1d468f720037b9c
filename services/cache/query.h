#pragma once

#include "services/cache/database.h"
#include "services/domain/record.h"

#include <optional>

// Reading records from the cache.
namespace tw {

struct Filter {
    enum class Test {
        Equals, ///< For a list: holds the value.
        OneOf,  ///< The value is a QStringList.
        AtLeast,
        Before,
        IsNull,
    };
    /// Any one of them may match. A stream that has none of them has no matching rows.
    QStringList columns;
    Test test = Test::Equals;
    QVariant value;

    bool operator==(const Filter&) const = default;
};

struct Query {
    QList<const Stream*> streams;
    QList<Filter> filters;
    /// A literal part of a name, description or tag, in any letter case.
    QString search;
    /// With none, the best matches of a search come first; otherwise rows come in the order they were stored.
    QString sort;
    bool descending = false;
    qint64 limit = -1;
    /// A search with a limit and no filters ranks only its likeliest hits, so it takes the same time on any site.
    bool glance = false;

    bool operator==(const Query&) const = default;
};

/// Stays the same for as long as the record exists.
struct RowKey {
    const Stream* stream = nullptr;
    qint64 number = 0;

    bool operator==(const RowKey&) const = default;
};

inline size_t qHash(const RowKey& key, size_t seed = 0) {
    return qHashMulti(seed, key.stream, key.number);
}

QList<RowKey> selectKeys(Database& database, const Query& query);
/// Null if the record is gone.
Record recordAt(Database& database, const RowKey& key);
// These leave out the records that are gone, and are far quicker than `recordAt` for each. With `only`, the other
// columns are not read, and are null.
QHash<RowKey, Record> recordsByKey(Database& database, const QList<RowKey>& keys, const QStringList& only = {});
QList<Record> recordsAt(Database& database, const QList<RowKey>& keys, const QStringList& only = {});
void forEachRecord(Database& database, const QList<RowKey>& keys, const std::function<void(Record)>& visit,
                   const QStringList& only = {});
QList<Record> selectRecords(Database& database, const Query& query);
/// Null if the cache does not hold it.
Record findRecord(Database& database, const ItemRef& item);
Query queryOf(Kind kind, const QList<Filter>& filters = {});
Query searchEverything(const QString& text);

/// The best matches. Lineage and files, which are large, come last and need three characters.
QList<Record> quickSearch(Database& database, const QString& text, int limit);

/// The item that a column of a record links to, or null.
ItemRef linkTarget(Database& database, const Record& record, const Column& column);

/// Where a record is, or a key with no stream.
RowKey keyOf(Database& database, const ItemRef& item);

struct Choice {
    QString value;
    QString label;
};

/// The values that a column has in these streams, by label. For a link, these are the ids, labelled with their names.
QList<Choice> choicesOf(Database& database, const QList<const Stream*>& streams, const QString& key);

/// The users who have workbooks in their personal space, labelled with their names.
QList<Choice> personalSpaceOwners(Database& database);

} // namespace tw
