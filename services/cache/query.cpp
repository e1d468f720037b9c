#include "services/cache/query.h"

#include "services/core/error.h"
#include "services/core/text.h"

#include <QSet>

namespace tw {
namespace {

constexpr qsizetype rowsPerQuery = 500;

/// Its columns, and then the row's number.
const QString& selectListed(const Stream& stream) {
    static const QHash<const Stream*, QString> statements = [] {
        QHash<const Stream*, QString> all;
        for (const Stream& each : allStreams()) {
            QStringList columns;
            for (const Column& column : each.columns) {
                columns << column.expression();
            }
            all[&each] = QString("SELECT %1, t.n FROM json_each(?) listed CROSS JOIN %2 t ON t.n = listed.value")
                             .arg(columns.join(", "), each.table);
        }
        return all;
    }();
    return *statements.constFind(&stream);
}

} // namespace

QHash<RowKey, Record> recordsByKey(Database& database, const QList<RowKey>& keys) {
    QHash<const Stream*, QList<qint64>> numbers;
    for (const RowKey& key : keys) {
        numbers[key.stream] << key.number;
    }
    QHash<RowKey, Record> records;
    for (const Stream* stream : numbers.keys()) {
        const int width = int(stream->columns.size());
        database.each(selectListed(*stream), {numberList(numbers[stream])}, [&](const Row& row) {
            Record& record = records[{stream, row.as<qint64>(width)}] = Record(*stream);
            for (int index = 0; index < width; ++index) {
                record.set(index, row.at(index, stream->columns[index].type));
            }
        });
    }
    return records;
}

Record recordAt(Database& database, const RowKey& key) {
    return recordsByKey(database, {key}).value(key);
}

void forEachRecord(Database& database, const QList<RowKey>& keys, const std::function<void(Record)>& visit) {
    for (qsizetype first = 0; first < keys.size(); first += rowsPerQuery) {
        const QList<RowKey> some = keys.mid(first, rowsPerQuery);
        QHash<RowKey, Record> records = recordsByKey(database, some);
        for (const RowKey& key : some) {
            if (Record record = records.take(key); !record.isNull()) {
                visit(std::move(record));
            }
        }
    }
}

QList<Record> recordsAt(Database& database, const QList<RowKey>& keys) {
    QList<Record> records;
    // Owners, projects and states repeat from row to row, and are held once.
    QSet<QString> texts;
    forEachRecord(database, keys, [&](Record record) {
        for (qsizetype index = 0; index < record.values().size(); ++index) {
            if (const QVariant& value = record.values()[index]; value.typeId() == QMetaType::QString) {
                record.set(index, *texts.insert(value.toString()));
            }
        }
        records << std::move(record);
    });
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
    query.glance = true;
    query.streams.removeAll(&stream(Kind::LineageNode));
    const QList<Record> content = selectRecords(database, query);
    query.streams = streams({Kind::LineageNode});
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

QList<Choice> choicesOf(Database& database, const QList<const Stream*>& streams, const QString& key) {
    QStringList parts;
    for (const Stream* each : streams) {
        if (const Column* column = each->column(key); column != nullptr && column->type == Type::List) {
            parts << QString("SELECT j.value AS v, j.value AS label FROM %1 t, json_each(%2) j WHERE %2 != '[]'")
                         .arg(each->table, column->expression());
        } else if (column != nullptr) {
            const Column* value = column->linkColumn.isEmpty() ? column : each->column(column->linkColumn);
            parts << QString("SELECT %1 AS v, %2 AS label FROM %3 t GROUP BY 1")
                         .arg(value->expression(), column->expression(), each->table);
        }
    }
    QList<Choice> choices;
    if (!parts.isEmpty()) {
        database.each("SELECT DISTINCT v, label FROM (" + parts.join(" UNION ALL ") +
                          ") WHERE label != '' ORDER BY fold(label)",
                      {}, [&](const QString& value, const QString& label) { choices.append({value, label}); });
    }
    return choices;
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
