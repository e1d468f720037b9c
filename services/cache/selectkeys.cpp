#include "services/cache/columnpath.h"
#include "services/cache/kept.h"
#include "services/cache/query.h"
#include "services/cache/searchindex.h"
#include "services/cache/sorter.h"
#include "services/cache/status.h"
#include "services/core/text.h"

#include <QBitArray>

// Finding the rows of a query, and putting them in order.
namespace tw {
namespace {

/// With fewer rows than this, sorting them is quicker than sorting and keeping their whole tables.
constexpr qsizetype fewestRowsForKeptOrder = 10'000;

QString anyOf(const QStringList& conditions) {
    return conditions.isEmpty() ? "0" : '(' + conditions.join(" OR ") + ')';
}

QString condition(const Column& column, const Filter& filter, SqlArguments& arguments) {
    const QString value = column.expression();
    switch (filter.test) {
    case Filter::Test::Equals:
        return column.type == Type::List
                   ? QString("(%1 != '[]' AND EXISTS (SELECT 1 FROM json_each(%1) WHERE value = %2))")
                         .arg(value, arguments.add(filter.value))
                   : value + " = " + arguments.add(filter.value);
    case Filter::Test::OneOf:
        return value + " IN (SELECT value FROM json_each(" + arguments.add(filter.value) + "))";
    case Filter::Test::AtLeast:
        return value + " >= " + arguments.add(filter.value);
    case Filter::Test::Before:
        return value + " < " + arguments.add(filter.value);
    case Filter::Test::IsNull:
        break;
    }
    return QString("coalesce(%1, '') = ''").arg(column.type == Type::List ? "nullif(" + value + ", '[]')" : value);
}

/// Rows of a stream that lacks the column count as having no value, which is known.
ColumnPath::Tests conditionIn(Database& database, const Stream& stream, const Query& query, const Condition& condition,
                              SqlArguments& arguments) {
    const ColumnPath asked = ColumnPath::of(columnsOf(query.streams), condition.column);
    if (const std::optional<ColumnPath> path = ColumnPath::find(stream.columns, asked.column().key);
        path && path->column().key == asked.column().key) {
        return path->testSql(path->start().expression(), condition, path->restsOnUnsynced(database), arguments);
    }
    const QString passes = asked.testSql("NULL", condition, false, arguments).passes;
    return {passes, passes};
}

/// What follows FROM, for selecting `t.n`. With `lenient`, also the rows that may pass the conditions.
QString sourceOf(Database& database, const Stream& stream, const Query& query, SqlArguments& arguments,
                 bool lenient = false) {
    const QString text = folded(query.search);
    QString tables = stream.table + " t";
    QStringList conditions{"1"};
    QStringList alternatives;
    if (!text.isEmpty() && stream.searchSlot > 0) {
        QString hits = searchHits(stream, text, query.topHitsOnly ? std::optional(query.limit) : std::nullopt,
                                  [&arguments](const QVariant& value) { return arguments.add(value); });
        if (stream.fetcher == Fetcher::Lineage && text.contains('.') && !query.topHitsOnly) {
            // The search index has the names of tables and columns, but not their paths.
            hits += " UNION SELECT n FROM " + stream.table + " t WHERE kind IN ('table', 'column') AND instr(fold(" +
                    stream.column(field::path)->expression() + "), " + arguments.add(text) + ')';
        }
        tables = '(' + hits + (!query.isFiltered() ? ") t" : ") hits CROSS JOIN " + tables + " ON t.n = hits.n");
    } else if (!text.isEmpty()) {
        for (const Column& column : stream.columns) {
            if ((column.shown || column.searched) && column.type == Type::Text) {
                alternatives << "instr(fold(" + column.expression() + "), " + arguments.add(text) + ')';
            }
        }
        conditions << anyOf(alternatives);
    }
    for (const Filter& filter : query.filters) {
        alternatives.clear();
        for (const QString& key : filter.columns) {
            if (const Column* column = stream.column(key)) {
                alternatives << condition(*column, filter, arguments);
            }
        }
        conditions << anyOf(alternatives);
    }
    for (const Condition& asked : query.conditions) {
        const ColumnPath::Tests tests = conditionIn(database, stream, query, asked, arguments);
        conditions << (lenient ? tests.mayPass : tests.passes);
    }
    return tables + " WHERE " + conditions.join(" AND ");
}

bool isByRelevance(const Query& query) {
    return query.sort.isEmpty() && !query.search.isEmpty();
}

/// The numbers of one stream's rows.
struct Matches {
    const Stream* stream;
    QList<qint64> numbers;
    /// True if `numbers` has every row of the stream.
    bool isWhole = false;
};

Matches matchesIn(Database& database, const Stream& stream, const Query& query) {
    SqlArguments arguments;
    QString sql = "SELECT t.n FROM " + sourceOf(database, stream, query, arguments);
    if (query.limit >= 0 && !isByRelevance(query) && query.sort.isEmpty()) {
        sql += QString(" ORDER BY t.n %1 LIMIT %2").arg(query.descending ? "DESC" : "").arg(query.limit);
    }
    // As one text, since each row that passes through Qt's driver costs more than finding it.
    const QString list = database.value("SELECT group_concat(n) FROM (" + sql + ')', arguments.values()).toString();
    Matches matches{.stream = &stream, .isWhole = !query.isFiltered() && query.search.isEmpty() && query.limit < 0};
    for (const QStringView number : QStringTokenizer(list, u',', Qt::SkipEmptyParts)) {
        matches.numbers << number.toLongLong();
    }
    // In the order of the file, whichever index found them.
    std::ranges::sort(matches.numbers);
    return matches;
}

/// What rows are sorted by, as SQL; empty if they stay as they were stored. For a search it is the name after two
/// digits, which put views after what holds them, and all of those before the many columns and fields.
QString sortValueOf(const Stream& stream, const Query& query) {
    if (!isByRelevance(query)) {
        const std::optional<ColumnPath> path = ColumnPath::find(stream.columns, query.sort);
        return path ? path->valueSql(path->start().expression()) : QString();
    }
    const QString rank = stream.fetcher == Fetcher::Lineage
                             ? "CASE t.kind WHEN 'field' THEN '12' WHEN 'column' THEN '11' ELSE '10' END"
                             : (stream.kind == Kind::View ? "'01'" : "'00'");
    return rank + " || coalesce(" + stream.column(field::name)->expression() + ", '')";
}

void addRows(Database& database, const Matches& matches, const Query& query, Sorter& sorter) {
    const Stream* stream = matches.stream;
    const QString value = sortValueOf(*stream, query);
    if (value.isEmpty() || matches.numbers.isEmpty()) {
        for (const qint64 number : matches.numbers) {
            sorter.add({stream, number}, std::nullopt);
        }
        return;
    }
    // As one text, for the same reason. No value is an empty one.
    const auto select = [&](const QString& selected, const std::function<void(qint64, QStringView)>& visit) {
        const QString source = matches.isWhole ? stream->table + " t"
                                               : "json_each(?) j CROSS JOIN " + stream->table + " t ON t.n = j.value";
        const QString all = database
                                .value("SELECT group_concat(t.n || ' ' || replace(coalesce(" + selected +
                                           ", ''), char(30), ' '), char(30)) FROM " + source,
                                       {matches.isWhole ? QVariant() : numberList(matches.numbers)})
                                .toString();
        for (const QStringView row : QStringTokenizer(all, u'\x1E', Qt::SkipEmptyParts)) {
            const qsizetype space = row.indexOf(' ');
            visit(row.first(space).toLongLong(), row.sliced(space + 1));
        }
    };
    const std::optional<ColumnPath> path = ColumnPath::find(stream->columns, query.sort);
    const Column* column = path ? &path->column() : nullptr;
    if (column != nullptr && (column->type == Type::Integer || column->type == Type::Boolean)) {
        select(value, [&](qint64 number, QStringView held) {
            sorter.add({stream, number}, held.isEmpty() ? std::nullopt : std::optional(held.toLongLong()));
        });
        return;
    }
    // The name of a linked item is looked up once for its id, not for each row.
    const Column* link = column != nullptr && column->key != "name" ? stream->column(column->linkColumn) : nullptr;
    const bool isLinked = link != nullptr && link->isStored();
    select(isLinked ? link->expression() : value,
           [&](qint64 number, QStringView text) { sorter.add({stream, number}, text); });
    const QString lookUp = isLinked ? "SELECT " + value + " FROM (SELECT ? AS \"" + link->key + "\") t" : QString();
    sorter.convert(
        [&](const QString& text) { return folded(isLinked ? database.value(lookUp, {text}).toString() : text); });
}

Order sortRows(Database& database, const QList<Matches>& all, const Query& query) {
    Sorter sorter;
    for (const Matches& matches : all) {
        addRows(database, matches, query, sorter);
    }
    return sorter.sorted(isByRelevance(query));
}

/// The order of every row of the query's streams.
Order keptOrder(Database& database, const Query& query) {
    QStringList values;
    for (const Stream* each : query.streams) {
        values << each->table + ' ' + sortValueOf(*each, query);
    }
    const QString name = values.join('\n');
    QList<const Stream*> read = syncedStreams();
    read.removeIf([&name](const Stream* each) { return !name.contains(each->table); });
    return kept<Order>(
        database, name, read, [](const Order& order) { return order.keys.size(); },
        [&] {
            QList<Matches> everything;
            for (const Stream* each : query.streams) {
                everything << matchesIn(database, *each, {});
            }
            return sortRows(database, everything, query);
        });
}

Order onlyMatches(const Order& whole, const QList<Matches>& all) {
    QHash<const Stream*, QBitArray> wanted;
    for (const Matches& matches : all) {
        QBitArray& bits = wanted[matches.stream] =
            QBitArray(matches.numbers.isEmpty() ? 0 : std::ranges::max(matches.numbers) + 1);
        for (const qint64 number : matches.numbers) {
            bits.setBit(number);
        }
    }
    Order order{.texts = whole.texts};
    for (qsizetype row = 0; row < whole.keys.size(); ++row) {
        const RowKey& key = whole.keys[row];
        if (const QBitArray& bits = *wanted.constFind(key.stream);
            key.number < bits.size() && bits.testBit(key.number)) {
            order.keys << key;
            if (!whole.places.isEmpty()) {
                order.places << whole.places[row];
            }
        }
    }
    return order;
}

/// Names that start with the text, then names that hold it, then the rest; lineage after all of those, and alike.
QList<RowKey> byRelevance(const Order& order, const QString& text) {
    std::array<QList<RowKey>, 6> tiers;
    int place = -1;
    size_t tier = 0;
    for (qsizetype row = 0; row < order.keys.size(); ++row) {
        if (std::exchange(place, order.places[row]) != order.places[row]) {
            const QString& rankAndName = order.texts[place];
            const qsizetype at = rankAndName.indexOf(text, 2);
            tier = (rankAndName[0] == '1' ? 3 : 0) + (at == 2 ? 0 : (at > 0 ? 1 : 2));
        }
        tiers[tier] << order.keys[row];
    }
    QList<RowKey> keys;
    for (const QList<RowKey>& each : tiers) {
        keys << each;
    }
    return keys;
}

} // namespace

QList<RowKey> selectKeys(Database& database, const Query& query) {
    QList<Matches> all;
    qsizetype count = 0;
    bool isWorthKeeping = database.keeper() != nullptr && (!query.sort.isEmpty() || !query.search.isEmpty());
    for (const Stream* stream : query.streams) {
        count += all.emplace_back(matchesIn(database, *stream, query)).numbers.size();
        // Lineage is too large to keep, and the streams that cannot be searched have columns with no revision.
        isWorthKeeping = isWorthKeeping && stream->searchSlot > 0 && stream->fetcher != Fetcher::Lineage;
    }
    const Order order = isWorthKeeping && count >= fewestRowsForKeptOrder ? onlyMatches(keptOrder(database, query), all)
                                                                          : sortRows(database, all, query);
    QList<RowKey> keys = isByRelevance(query) ? byRelevance(order, folded(query.search)) : order.keys;
    if (query.descending) {
        std::ranges::reverse(keys);
    }
    return keys.mid(0, query.limit);
}

qint64 countUnknown(Database& database, const Query& query) {
    qint64 count = 0;
    for (const Stream* stream : query.conditions.isEmpty() ? QList<const Stream*>() : query.streams) {
        SqlArguments forStrict;
        SqlArguments forLenient;
        const QString strict = sourceOf(database, *stream, query, forStrict);
        if (const QString lenient = sourceOf(database, *stream, query, forLenient, true); lenient != strict) {
            count += database.value("SELECT count(*) FROM " + lenient, forLenient.values()).toLongLong() -
                     database.value("SELECT count(*) FROM " + strict, forStrict.values()).toLongLong();
        }
    }
    return count;
}

} // namespace tw
