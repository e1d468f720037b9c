#include "services/cache/query.h"

#include "services/cache/columnpath.h"
#include "services/cache/kept.h"
#include "services/core/error.h"
#include "services/core/text.h"

#include <QSet>

namespace tw {
namespace {

constexpr qsizetype rowsPerQuery = 500;

} // namespace

QHash<RowKey, Record> recordsByKey(Database& database, const QList<RowKey>& keys, const QStringList& only) {
    QHash<const Stream*, QList<qint64>> numbers;
    for (const RowKey& key : keys) {
        numbers[key.stream] << key.number;
    }
    QHash<RowKey, Record> records;
    for (const Stream* stream : numbers.keys()) {
        QList<qsizetype> read;
        QString select = "SELECT t.n";
        for (qsizetype index = 0; index < stream->columns.size(); ++index) {
            if (only.isEmpty() || only.contains(stream->columns[index].key)) {
                read << index;
                select += ", " + stream->columns[index].expression();
            }
        }
        database.each(select + " FROM json_each(?) listed CROSS JOIN " + stream->table + " t ON t.n = listed.value",
                      {numberList(numbers[stream])}, [&](const Row& row) {
                          Record& record = records[{stream, row.as<qint64>(0)}] = Record(*stream);
                          for (int place = 0; place < read.size(); ++place) {
                              record.set(read[place], row.at(place + 1, stream->columns[read[place]].type));
                          }
                      });
    }
    return records;
}

Record recordAt(Database& database, const RowKey& key) {
    return recordsByKey(database, {key}).value(key);
}

void forEachRecord(Database& database, const QList<RowKey>& keys, const std::function<void(Record)>& visit,
                   const QStringList& only) {
    for (qsizetype first = 0; first < keys.size(); first += rowsPerQuery) {
        const QList<RowKey> some = keys.mid(first, rowsPerQuery);
        QHash<RowKey, Record> records = recordsByKey(database, some, only);
        for (const RowKey& key : some) {
            if (Record record = records.take(key); !record.isNull()) {
                visit(std::move(record));
            }
        }
    }
}

QList<Record> recordsAt(Database& database, const QList<RowKey>& keys, const QStringList& only) {
    QList<Record> records;
    // Owners, projects and states repeat from row to row, and are held once.
    QSet<QString> texts;
    const auto add = [&](Record record) {
        for (qsizetype index = 0; index < record.values().size(); ++index) {
            const Column& column = record.stream().columns[index];
            const bool mayRepeat = column.type == Type::Text && column.key != field::id && column.key != field::version;
            if (mayRepeat && record.values()[index].typeId() == QMetaType::QString) {
                record.set(index, *texts.insert(record.values()[index].toString()));
            }
        }
        records << std::move(record);
    };
    forEachRecord(database, keys, add, only);
    return records;
}

QList<Record> selectRecords(Database& database, const Query& query) {
    return recordsAt(database, selectKeys(database, query));
}

RowKey keyOf(Database& database, const ItemRef& item) {
    if (item.isNull()) {
        return {};
    }
    const QString select = "SELECT n FROM " + item.stream->table + " WHERE id = ?";
    const QVariant number = item.parent().isNull()
                                ? database.value(select, {item.id})
                                : database.value(select + " AND parent_id = ?", {item.id, item.parentId});
    return number.isNull() ? RowKey() : RowKey{item.stream, number.toLongLong()};
}

Record findRecord(Database& database, const ItemRef& item) {
    const RowKey key = keyOf(database, item);
    return key.stream == nullptr ? Record() : recordAt(database, key);
}

ItemRef itemWithId(Database& database, const QString& id) {
    for (const Stream& each : allStreams()) {
        if (each.fetcher == Fetcher::List && keyOf(database, {&each, id}).stream != nullptr) {
            return {&each, id};
        }
    }
    return {};
}

ProjectTree projectTree(Database& database) {
    return kept<ProjectTree>(database, "project tree", streams({Kind::Project, Kind::User}),
                             [&] { return ProjectTree(selectRecords(database, queryOf(Kind::Project))); });
}

Query queryOf(Kind kind, const QList<Filter>& filters) {
    return {.streams = {&stream(kind)}, .filters = filters};
}

Query searchEverything(const QString& text) {
    Query query{.search = text};
    for (const Stream& each : allStreams()) {
        if (each.searchSlot > 0) {
            query.streams << &each;
        }
    }
    return query;
}

QList<Record> quickSearch(Database& database, const QString& text, int limit) {
    Query query = searchEverything(text);
    query.limit = limit;
    query.topHitsOnly = true;
    const QList<const Stream*> large = streams({Kind::LineageNode, Kind::File});
    query.streams.removeIf([&large](const Stream* each) { return large.contains(each); });
    const QList<Record> content = selectRecords(database, query);
    query.streams = large;
    query.limit = std::max<qsizetype>(limit / 4, limit - content.size());
    return content + (text.size() < 3 ? QList<Record>() : selectRecords(database, query));
}

ItemRef linkTarget(Database& database, const Record& record, const Column& column) {
    const QString id = record.text(column.linkColumn);
    for (const Stream* candidate : streams(column.linkKinds)) {
        if (keyOf(database, {candidate, id}).stream != nullptr) {
            return {candidate, id};
        }
    }
    return {};
}

QStringList textsIn(Database& database, const QList<const Stream*>& streams, const QString& key) {
    QStringList parts{"SELECT NULL AS v"};
    for (const Stream* each : streams) {
        const std::optional<ColumnPath> path = ColumnPath::find(each->columns, key);
        if (!path) {
            continue;
        }
        // A linked value is looked up once for each id.
        const Column* link = each->column(path->start().linkColumn);
        const QString values = QString("SELECT %1 AS v FROM %2 t GROUP BY %3")
                                   .arg(path->valueSql(path->start().expression()), each->table,
                                        (link != nullptr ? *link : path->start()).expression());
        parts << (path->column().type == Type::List ? "SELECT e.value FROM (" + values + "), json_each(v) e"
                                                    : "SELECT v FROM (" + values + ')');
    }
    return database.texts("SELECT v FROM (" + parts.join(" UNION ") + ") WHERE v != '' ORDER BY fold(v) LIMIT 20000");
}

QList<Choice> personalSpaceOwners(Database& database) {
    QList<Choice> owners;
    database.each("SELECT t.owner_id, " + stream(Kind::Workbook).column(field::ownerName)->expression() +
                      " AS label FROM workbooks_rows t WHERE t.project_id IS NULL AND t.owner_id NOT NULL GROUP BY 1 "
                      "ORDER BY fold(label)",
                  {}, [&](const QString& id, const QString& name) { owners.append({id, name}); });
    return owners;
}

} // namespace tw
