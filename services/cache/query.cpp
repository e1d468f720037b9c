#include "services/cache/query.h"

#include "services/cache/searchindex.h"
#include "services/cache/sorter.h"
#include "services/core/error.h"
#include "services/core/text.h"

#include <QSet>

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

/// What follows FROM.
QString sourceOf(const Stream& stream, const Query& query, Builder& builder) {
    const QString text = folded(query.search);
    QString tables = stream.table + " t";
    QStringList conditions{"1"};
    QStringList alternatives;
    if (!text.isEmpty() && stream.searchSlot > 0) {
        const QString hits = searchHits(stream, text, query.glance ? std::optional(query.limit) : std::nullopt,
                                        [&builder](const QVariant& value) { return builder.argument(value); });
        tables = '(' + hits + ") hits CROSS JOIN " + tables + " ON t.n = hits.n";
    } else if (!text.isEmpty()) {
        for (const Column& column : stream.columns) {
            if ((column.shown || column.searched) && column.type == Type::Text) {
                alternatives << "instr(fold(" + column.expression() + "), " + builder.argument(text) + ')';
            }
        }
        conditions << anyOf(alternatives);
    }
    for (const Filter& filter : query.filters) {
        alternatives.clear();
        for (const QString& key : filter.columns) {
            if (const Column* column = stream.column(key)) {
                alternatives << condition(*column, filter, builder);
            }
        }
        conditions << anyOf(alternatives);
    }
    return tables + " WHERE " + conditions.join(" AND ");
}

/// Names that start with the text, then names that hold it, then the rest; views after what holds them; and all of
/// those before the many columns and fields.
void sortByRelevance(Database& database, const Stream& stream, const Query& query, Sorter& sorter) {
    Builder builder;
    const QString text = folded(query.search);
    const QString rank = stream.fetcher == Fetcher::Lineage
                             ? "CASE t.kind WHEN 'field' THEN '12' WHEN 'column' THEN '11' ELSE '10' END"
                             : (stream.kind == Kind::View ? "'01'" : "'00'");
    const QString sql = "SELECT t.n, " + rank + " || coalesce(" + stream.column(field::name)->expression() +
                        ", '') FROM " + sourceOf(stream, query, builder);
    database.each(sql, builder.arguments(),
                  [&](const Row& row) { sorter.add({&stream, row.number(0)}, row.bytes(1)); });
    sorter.convert([&text](const QString& rankAndName) {
        QString key = folded(rankAndName);
        const qsizetype at = key.indexOf(text, 2);
        return key.insert(1, at == 2 ? '0' : (at > 0 ? '1' : '2'));
    });
}

void sortByColumn(Database& database, const Stream& stream, const Query& query, Sorter& sorter) {
    Builder builder;
    const Column* column = stream.column(query.sort);
    // The name of a linked item is looked up once for its id, not for each row.
    const Column* link = column != nullptr && column->key != "name" ? stream.column(column->linkColumn) : nullptr;
    link = link != nullptr && link->isStored() ? link : nullptr;
    const QString lookUp =
        link != nullptr ? "SELECT " + column->expression() + " FROM (SELECT ? AS \"" + link->key + "\") t" : QString();
    QString sql = "SELECT t.n, " + (column == nullptr ? "NULL" : (link != nullptr ? link : column)->expression()) +
                  " FROM " + sourceOf(stream, query, builder);
    if (column == nullptr && query.limit >= 0) {
        sql += QString(" ORDER BY t.n %1 LIMIT %2").arg(query.descending ? "DESC" : "").arg(query.limit);
    }
    database.each(sql, builder.arguments(), [&](const Row& row) {
        const RowKey key{&stream, row.number(0)};
        if (column == nullptr || column->type == Type::Integer || column->type == Type::Boolean) {
            sorter.add(key, row.value(1).isNull() ? std::nullopt : std::optional(row.number(1)));
        } else {
            sorter.add(key, row.bytes(1));
        }
    });
    sorter.convert([&](const QString& text) {
        return folded(link != nullptr ? database.value(lookUp, {text}).toString() : text);
    });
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
    Sorter sorter;
    for (const Stream* stream : query.streams) {
        (query.sort.isEmpty() && !query.search.isEmpty() ? sortByRelevance : sortByColumn)(database, *stream, query,
                                                                                           sorter);
    }
    return sorter.sorted(query.descending, query.limit);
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
    // Owners, projects and states repeat from row to row, and are held once.
    QSet<QString> texts;
    for (const RowKey& key : selectKeys(database, query)) {
        Record record = recordAt(database, key);
        for (qsizetype index = 0; index < record.values().size(); ++index) {
            if (const QVariant& value = record.values()[index]; value.typeId() == QMetaType::QString) {
                record.set(index, *texts.insert(value.toString()));
            }
        }
        if (!record.isNull()) {
            records << record;
        }
    }
    return records;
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
                      {}, [&](const Row& row) { choices.append({row.text(0), row.text(1)}); });
    }
    return choices;
}

QList<Choice> personalSpaceOwners(Database& database) {
    QList<Choice> owners;
    database.each("SELECT t.owner_id, " + stream(Kind::Workbook).column(field::ownerName)->expression() +
                      " AS label FROM workbooks_rows t WHERE t.project_id IS NULL AND t.owner_id NOT NULL GROUP BY 1 "
                      "ORDER BY fold(label)",
                  {}, [&](const Row& row) { owners.append({row.text(0), row.text(1)}); });
    return owners;
}

} // namespace tw
