#include "services/cache/query.h"

#include "services/core/error.h"
#include "services/core/text.h"

namespace tw {
namespace {

/// SQL text with numbered arguments.
class Builder {
public:
    QString argument(const QVariant& value) {
        m_arguments << value;
        return '?' + QString::number(m_arguments.size());
    }
    const QVariantList& arguments() const { return m_arguments; }

private:
    QVariantList m_arguments;
};

QString anyOf(const QStringList& conditions) {
    return conditions.isEmpty() ? "0" : '(' + conditions.join(" OR ") + ')';
}

QString condition(const Column& column, const Filter& filter, Builder& builder) {
    const QString value = column.expression();
    switch (filter.test) {
    case Filter::Test::Equals:
        return column.type == Type::List
                   ? QString("(%1 != '[]' AND EXISTS (SELECT 1 FROM json_each(%1) WHERE value = %2))")
                         .arg(value, builder.argument(filter.value))
                   : value + " = " + builder.argument(filter.value);
    case Filter::Test::OneOf:
        return value + " IN (SELECT value FROM json_each(" + builder.argument(filter.value) + "))";
    case Filter::Test::AtLeast:
        return value + " >= " + builder.argument(filter.value);
    case Filter::Test::Before:
        return value + " < " + builder.argument(filter.value);
    case Filter::Test::IsNull:
        break;
    }
    return QString("coalesce(%1, '') = ''").arg(column.type == Type::List ? "nullif(" + value + ", '[]')" : value);
}

/// The index holds three characters at a time, so shorter text has to be looked for row by row.
QString searchHits(const QString& text, Builder& builder) {
    const QString phrase = '"' + QString(text).replace('"', "\"\"") + '"';
    return "WITH hits AS MATERIALIZED (SELECT rowid AS r FROM mirror.search WHERE " +
           (text.toUcs4().size() >= 3 ? "search MATCH " + builder.argument(phrase)
                                      : "instr(text, " + builder.argument(text) + ')') +
           ") ";
}

QString searchCondition(const Stream& stream, const QString& text, Builder& builder) {
    if (stream.searchSlot > 0) {
        return QString("t.n IN (SELECT r / 32 FROM hits WHERE r % 32 = %1)").arg(stream.searchSlot);
    }
    QStringList conditions;
    for (const Column& column : stream.columns) {
        if ((column.shown || column.searched) && column.type == Type::Text) {
            conditions << "instr(fold(" + column.expression() + "), " + builder.argument(text) + ')';
        }
    }
    return anyOf(conditions);
}

QString rankOfKind(const Stream& stream) {
    if (stream.fetcher == Fetcher::Lineage) {
        return "CASE t.kind WHEN 'field' THEN 2 WHEN 'column' THEN 1 ELSE 0 END";
    }
    return stream.kind == "view" ? "1" : "0";
}

QString sortValue(const Stream& stream, const Query& query, Builder& builder) {
    if (query.sort.isEmpty() && !query.search.isEmpty()) {
        // Names that start with the text, then names that hold it, then the rest; views after what holds them;
        // and all of those before the many columns and fields.
        return QString("%4 || iif(instr(%1, %2) = 0, 2, instr(%1, %2) > 1) || %3 || %1")
            .arg("fold(coalesce(" + stream.column("name")->expression() + ", ''))",
                 builder.argument(folded(query.search)), rankOfKind(stream),
                 stream.fetcher == Fetcher::Lineage ? "1" : "0");
    }
    const Column* column = stream.column(query.sort);
    if (column == nullptr) {
        return "NULL";
    }
    return column->type == Type::Text ? "fold(" + column->expression() + ')' : column->expression();
}

const QString& selectOne(const Stream& stream) {
    static const QHash<const Stream*, QString> statements = [] {
        QHash<const Stream*, QString> all;
        for (const Stream& each : allStreams()) {
            QStringList columns;
            for (const Column& column : each.columns) {
                columns << column.expression();
            }
            all[&each] = QString("SELECT %1 FROM %2 t WHERE t.n = ?").arg(columns.join(", "), each.table);
        }
        return all;
    }();
    return *statements.constFind(&stream);
}

} // namespace

QList<RowKey> selectKeys(Database& database, const Query& query) {
    if (query.streams.isEmpty()) {
        return {};
    }
    Builder builder;
    const QString text = folded(query.search);
    const QString prefix = text.isEmpty() ? QString() : searchHits(text, builder);
    QStringList parts;
    for (const Stream* stream : query.streams) {
        QStringList conditions{text.isEmpty() ? "1" : searchCondition(*stream, text, builder)};
        for (const Filter& filter : query.filters) {
            QStringList alternatives;
            for (const QString& key : filter.columns) {
                if (const Column* column = stream->column(key)) {
                    alternatives << condition(*column, filter, builder);
                }
            }
            conditions << anyOf(alternatives);
        }
        parts << QString("SELECT %1 AS s, t.n AS n, %2 AS v FROM %3 t WHERE %4")
                     .arg(QString::number(parts.size()), sortValue(*stream, query, builder), stream->table,
                          conditions.join(" AND "));
    }
    const QString direction = query.descending ? " DESC" : "";
    const QString sql = prefix + parts.join(" UNION ALL ") + " ORDER BY v" + direction + ", s, n" + direction +
                        " LIMIT " + builder.argument(query.limit);
    QList<RowKey> keys;
    database.each(sql, builder.arguments(),
                  [&](const Row& row) { keys.append({query.streams[row.number(0)], row.number(1)}); });
    return keys;
}

Record recordAt(Database& database, const RowKey& key) {
    Record record;
    database.each(selectOne(*key.stream), {key.number}, [&](const Row& row) {
        record = Record(*key.stream);
        for (int index = 0; index < key.stream->columns.size(); ++index) {
            record.set(index, row.value(index, key.stream->columns[index].type));
        }
    });
    return record;
}

QList<Record> selectRecords(Database& database, const Query& query) {
    QList<Record> records;
    for (const RowKey& key : selectKeys(database, query)) {
        if (const Record record = recordAt(database, key); !record.isNull()) {
            records << record;
        }
    }
    return records;
}

RowKey keyOf(Database& database, const ItemRef& item) {
    const QVariant number =
        item.isNull() ? QVariant() : database.value("SELECT n FROM " + item.stream->table + " WHERE id = ?", {item.id});
    return number.isNull() ? RowKey() : RowKey{item.stream, number.toLongLong()};
}

Record findRecord(Database& database, const ItemRef& item) {
    const RowKey key = keyOf(database, item);
    return key.stream == nullptr ? Record() : recordAt(database, key);
}

Query queryOf(const QString& streamName, const QList<Filter>& filters) {
    return {.streams = {&stream(streamName)}, .filters = filters};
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
    query.streams.removeAll(&stream("lineage"));
    const QList<Record> content = selectRecords(database, query);
    query.streams = streams({"lineage"});
    query.limit = std::max<qsizetype>(limit / 4, limit - content.size());
    return content + (text.size() < 3 ? QList<Record>() : selectRecords(database, query));
}

Record resolve(Database& database, const Stream& stream, const QString& idOrName) {
    if (Record byId = findRecord(database, {&stream, idOrName.trimmed().toLower()}); !byId.isNull()) {
        return byId;
    }
    QStringList exact;
    QStringList loose;
    for (const char* key : {"name", "path", "email", "full_name"}) {
        if (const Column* column = stream.column(key)) {
            exact << column->expression() + " = ?1";
            loose << QString("fold(%1) = fold(?1)").arg(column->expression());
        }
    }
    if (const Column* path = stream.column("path")) {
        loose << QString("substr(fold(%1), -length(fold(?1)) - 1) = '/' || fold(?1)").arg(path->expression());
    }
    for (const QStringList& conditions : {exact, loose}) {
        QList<Record> found;
        database.each("SELECT t.n FROM " + stream.table + " t WHERE " + anyOf(conditions), {idOrName},
                      [&](const Row& row) { found << recordAt(database, {&stream, row.number(0)}); });
        if (found.size() == 1) {
            return found.first();
        }
        if (found.size() > 1) {
            QString message =
                Tr::tr("%1 fits %2. Give the id or the whole path of one:")
                    .arg(inQuotes(idOrName), countOf(found.size(), stream.singular, stream.plural).toLower());
            for (const Record& each : found) {
                message += "\n  " + each.id() + "  " + each.text(stream.column("path") != nullptr ? "path" : "name");
            }
            throw Error(Fault::BadInput, message);
        }
    }
    return {};
}

ItemRef linkTarget(Database& database, const Record& record, const Column& column) {
    const QString id = record.text(column.linkColumn);
    for (const Stream* candidate : streams(column.linkStreams)) {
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
                      {}, [&](const Row& row) { choices.append({row.text(0), row.text(1)}); });
    }
    return choices;
}

QList<Choice> personalSpaceOwners(Database& database) {
    QList<Choice> owners;
    database.each("SELECT t.owner_id, " + stream("workbooks").column("owner_name")->expression() +
                      " AS label FROM workbooks_rows t WHERE t.project_id IS NULL AND t.owner_id NOT NULL GROUP BY 1 "
                      "ORDER BY fold(label)",
                  {}, [&](const Row& row) { owners.append({row.text(0), row.text(1)}); });
    return owners;
}

} // namespace tw
