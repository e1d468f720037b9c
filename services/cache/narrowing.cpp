#include "services/cache/narrowing.h"

#include "services/cache/columnpath.h"
#include "services/cache/schema.h"
#include "services/cache/status.h"
#include "services/core/text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

#include <numeric>

namespace tw {
namespace {

constexpr qsizetype rowsPerChunk = 2000;

/// One column of a table, for json_each().
QString cellsAsJson(const Table& table, const QString& key) {
    const qsizetype index = table.columns.indexOf(key);
    QJsonArray cells;
    for (const QVariantList& row : table.rows) {
        cells << QJsonValue::fromVariant(row.value(index));
    }
    return QString::fromUtf8(QJsonDocument(cells).toJson(QJsonDocument::Compact));
}

QVariantList valuesOf(Database& database, const Table& table, const ColumnPath& path) {
    QVariantList values;
    if (!path.isDotted()) {
        const qsizetype index = table.columns.indexOf(path.start().key);
        std::ranges::transform(table.rows, std::back_inserter(values),
                               [index](const QVariantList& row) { return row.value(index); });
        return values;
    }
    database.each("SELECT " + path.valueSql("cell.value") + " FROM json_each(?) cell",
                  {cellsAsJson(table, path.start().key)},
                  [&](const Row& row) { values << row.at(0, path.column().type); });
    return values;
}

/// Returns the number of rows that it removed only because a value is not known.
qint64 filterRows(Database& database, Table& table, const QList<Condition>& conditions) {
    enum Outcome : qint64 { Fails, Unknown, Passes };
    QList<qint64> outcomes(table.rows.size(), Passes);
    for (const Condition& condition : conditions) {
        const ColumnPath path = ColumnPath::of(table.columns, condition.column);
        SqlArguments arguments;
        const auto [strict, lenient] = path.testSql("cell.value", condition, path.restsOnUnsynced(database), arguments);
        const QString cells = arguments.add(cellsAsJson(table, path.start().key));
        database.each(QString("SELECT cell.key, %1 FROM json_each(%2) cell WHERE NOT (%3)").arg(lenient, cells, strict),
                      arguments.values(), [&](qint64 row, bool isUnknown) {
                          outcomes[row] = std::min<qint64>(outcomes[row], isUnknown ? Unknown : Fails);
                      });
    }
    const QList<QVariantList> all = std::exchange(table.rows, {});
    for (qsizetype row = 0; row < all.size(); ++row) {
        if (outcomes[row] == Passes) {
            table.rows << all[row];
        }
    }
    return outcomes.count(Unknown);
}

/// As `selectKeys` sorts: rows with no value first, and text without its letter case.
void sortTable(Database& database, Table& table, const QString& name) {
    const ColumnPath path = ColumnPath::of(table.columns, name);
    const bool isNumber = path.column().isNumber() || path.column().type == Type::Boolean;
    std::vector<std::tuple<bool, double, QString, qsizetype>> ranks;
    for (const QVariant& value : valuesOf(database, table, path)) {
        ranks.emplace_back(!value.isNull(),
                           isNumber ? value.toDouble() : double(path.column().ranks.indexOf(value.toString())),
                           isNumber ? QString() : folded(plainText(value)), qsizetype(ranks.size()));
    }
    std::ranges::sort(ranks);
    const QList<QVariantList> all = std::exchange(table.rows, {});
    for (const auto& rank : ranks) {
        table.rows << all[std::get<qsizetype>(rank)];
    }
}

QList<const Stream*> withoutRepeats(QList<const Stream*> streams) {
    std::ranges::sort(streams);
    streams.erase(std::unique(streams.begin(), streams.end()), streams.end());
    return streams;
}

QString doubtsOf(Database& database, const Columns& columns, const QList<Condition>& conditions, qint64 unknown) {
    QList<const Stream*> read;
    for (const Condition& condition : conditions) {
        read << ColumnPath::of(columns, condition.column).streams();
    }
    read = withoutRepeats(read);
    return joinSentences(
        {unknown == 0 ? QString()
                      : Tr::tr("%Ln row(s) is(are) left out because the value that the filter tests is unknown.",
                               nullptr, int(unknown)),
         coverageOf(database, read).caveat});
}

/// A listing can be narrowed by any column of its streams, also by one that it does not print.
Columns availableColumns(const Report& report) {
    return report.query ? columnsOf(report.query->streams) : report.table.columns;
}

/// SQLite gives only text and numbers, so flags, times and lists are known by a view's column of the same name.
Column typedColumn(const Table& table, qsizetype index, const Columns& namesakes) {
    Column column = table.columns[index];
    const auto areAll = [&](const std::function<bool(const QVariant&)>& test) {
        return std::ranges::all_of(table.rows,
                                   [&](const QVariantList& row) { return row[index].isNull() || test(row[index]); });
    };
    const auto fits = [&](Type type) {
        return areAll([type](const QVariant& value) {
            const bool isWhole = value.typeId() == QMetaType::LongLong;
            switch (type) {
            case Type::Integer:
                return isWhole;
            case Type::Decimal:
                return isWhole || value.typeId() == QMetaType::Double;
            case Type::Boolean:
                return isWhole && (value == 0 || value == 1);
            case Type::Time:
                return value.toString().size() >= 10 && value.toString()[4] == '-' && value.toString()[7] == '-' &&
                       value.toString()[0].isDigit();
            case Type::List:
                return value.toString().startsWith('[') && QJsonDocument::fromJson(value.toString().toUtf8()).isArray();
            case Type::Text:
                break;
            }
            return value.typeId() == QMetaType::QString;
        });
    };
    if (const Column* namesake = namesakes.find(column.key); namesake != nullptr && fits(namesake->type)) {
        column.type = namesake->type;
    } else if (!areAll([](const QVariant&) { return false; })) {
        const std::array types{Type::Integer, Type::Decimal, Type::Time};
        const auto* const found = std::ranges::find_if(types, fits);
        column.type = found == types.end() ? Type::Text : *found;
    }
    column.isSubject = column.identifies = column.key == field::id;
    return column;
}

/// With the streams behind those of their computed columns that the query names.
QList<const Stream*> withSourcesOf(const QString& sql, QList<const Stream*> views) {
    static const QRegularExpression betweenWords(R"(\W+)");
    const QStringList words = sql.toLower().split(betweenWords);
    for (const Stream* view : QList(views)) {
        for (const Column& column : view->columns) {
            views << (words.contains(column.key) ? ColumnPath::of(view->columns, column.key).streams()
                                                 : QList<const Stream*>());
        }
    }
    return withoutRepeats(views);
}

/// If no row has exactly the text that `=` or `!=` asks for, and some differ from it only in letter case, spaces or
/// quotation marks: a sentence that says so.
QString nearMissOf(Database& database, const Report& report, const Condition& condition) {
    const Column column = ColumnPath::of(availableColumns(report), condition.column).column();
    const bool isExact = condition.comparison == Comparison::Is || condition.comparison == Comparison::IsNot;
    if (!isExact || (column.type != Type::Text && column.type != Type::List) || column.internal ||
        !column.ranks.isEmpty() || condition.value.trimmed().isEmpty()) {
        return {};
    }
    if (report.query && !selectKeys(database, {.streams = report.query->streams,
                                               .conditions = {{column.key, Comparison::Is, condition.value}},
                                               .limit = 1})
                             .isEmpty()) {
        return {};
    }
    const QStringList texts = report.query ? textsIn(database, report.query->streams, column.key)
                                           : textsIn(database, report.table, column.key);
    static const QRegularExpression marks(R"([\s_="'“”])");
    // An owner is shown by their full name, but is also known by their user name and address.
    const QString fullName = column.key.endsWith("owner_name")
                                 ? database
                                       .value("SELECT full_name FROM users_rows WHERE ? IN (fold(name), fold(email))",
                                              {folded(condition.value.trimmed())})
                                       .toString()
                                 : QString();
    const auto near = std::ranges::find(texts, folded(fullName.isEmpty() ? condition.value : fullName).remove(marks),
                                        [](const QString& text) { return folded(text).remove(marks); });
    return near == texts.end() || texts.contains(condition.value) || texts.contains(condition.value.trimmed())
               ? QString()
               : Tr::tr("No row has exactly %1 in %2, but some have %3. Use that value, or compare with ~ (contains) "
                        "or !~ (does not contain).")
                     .arg(inQuotes(condition.value.trimmed()), column.key, inQuotes(*near));
}

} // namespace

Report listing(Database& database, const Query& query, const QStringList& keys) {
    const Coverage coverage = coverageOf(database, query.streams);
    Report report{.table = {columnsOf(query.streams)},
                  .caveat = coverage.caveat,
                  .incomplete = coverage.neverSynced,
                  .mayLackRows = !coverage.caveat.isEmpty(),
                  .query = query};
    report.table.columns = chosenColumns(report, keys);
    for (Column& column : report.table.columns) {
        column.isSubject = column.identifies = column.key == field::id;
    }
    report.brief = report.table.columns.shownKeys();
    return report;
}

Report queryResult(Database& database, const QString& sql, qsizetype maxRows) {
    createViews(database);
    QStringList views;
    Report report{database.readOnlyQuery(sql, maxRows, &views)};
    QList<const Stream*> read;
    for (const Stream& each : allStreams()) {
        if (views.contains(each.name)) {
            read << &each;
        }
    }
    const Columns namesakes = columnsOf(read);
    read = withSourcesOf(sql, read) + (views.contains("lineage_edges") || views.contains("lineage_links")
                                           ? streams({Kind::LineageNode})
                                           : QList<const Stream*>());
    for (qsizetype index = 0; index < report.table.columns.size(); ++index) {
        report.table.columns[index] = typedColumn(report.table, index, namesakes);
    }
    report.incomplete = report.table.truncated;
    report.caveat = joinSentences(
        {report.incomplete
             ? Tr::tr(
                   "Only the first %L1 rows were read. Narrow the query, or fetch it in pages with LIMIT and OFFSET.")
                   .arg(maxRows)
             : QString(),
         coverageOf(database, read).caveat});
    report.mayLackRows = !report.caveat.isEmpty();
    return report;
}

Report narrowed(Database& database, Report report, const Narrowing& narrowing) {
    const QString sort =
        narrowing.sort.isEmpty() ? QString() : ColumnPath::of(availableColumns(report), narrowing.sort).column().key;
    QStringList nearMisses;
    for (const Condition& condition : narrowing.where) {
        nearMisses << (report.query && condition.comparison != Comparison::IsNot
                           ? QString()
                           : nearMissOf(database, report, condition));
        // It would keep the very rows that it was meant to leave out.
        if (condition.comparison == Comparison::IsNot && !nearMisses.last().isEmpty()) {
            throw Error(Fault::BadInput, nearMisses.last());
        }
    }
    QString doubts;
    if (report.query) {
        Query& query = *report.query;
        query.conditions << narrowing.where;
        doubts = doubtsAbout(database, query);
        query.sort = sort.isEmpty() ? query.sort : sort;
        query.descending = query.descending || narrowing.descending;
        query.limit = query.limit < 0 ? narrowing.limit
                                      : (narrowing.limit < 0 ? query.limit : std::min(query.limit, narrowing.limit));
    } else {
        Table& table = report.table;
        const qsizetype before = table.rows.size();
        doubts = doubtsOf(database, table.columns, narrowing.where, filterRows(database, table, narrowing.where));
        table.rows.removeIf([text = folded(narrowing.search)](const QVariantList& row) {
            return !text.isEmpty() && std::ranges::none_of(row, [&text](const QVariant& cell) {
                return folded(plainText(cell)).contains(text);
            });
        });
        if (!narrowing.where.isEmpty() && !report.summary.isEmpty()) {
            report.summary = joinSentences(
                {report.summary, Tr::tr("The filters leave %L1 of %L2 rows.").arg(table.rows.size()).arg(before)});
        }
        if (!sort.isEmpty()) {
            sortTable(database, table, sort);
        }
        if (narrowing.descending) {
            std::ranges::reverse(table.rows);
        }
        table.rows = table.rows.mid(0, narrowing.limit);
    }
    doubts = joinSentences(nearMisses << doubts);
    report.caveat = report.caveat.contains(doubts) ? report.caveat : joinSentences({report.caveat, doubts});
    report.mayLackRows = report.mayLackRows || !doubts.isEmpty();
    return report;
}

QString doubtsAbout(Database& database, const Query& query) {
    const Columns columns = columnsOf(query.streams);
    QStringList doubts;
    for (const Condition& condition : query.conditions) {
        doubts << nearMissOf(database, {.query = query}, condition);
    }
    return joinSentences(doubts << doubtsOf(database, columns, query.conditions, countUnknown(database, query)));
}

Columns chosenColumns(const Report& report, const QStringList& names) {
    const Columns available = availableColumns(report);
    Columns chosen = names.isEmpty() ? report.table.columns : Columns();
    for (const QString& name : names) {
        if (const Column column = ColumnPath::of(available, name).column(); chosen.find(column.key) == nullptr) {
            chosen << column;
        }
    }
    return chosen;
}

void forEachRow(Database& database, const Report& report, const QStringList& names,
                const std::function<void(const QVariantList&)>& visit) {
    const Columns available = availableColumns(report);
    std::vector<ColumnPath> paths;
    QStringList starts;
    for (const Column& column : chosenColumns(report, names)) {
        starts << paths.emplace_back(ColumnPath::of(available, column.key)).start().key;
    }
    const auto visitAll = [&](const Table& table) {
        QList<QVariantList> columns;
        for (const ColumnPath& path : paths) {
            columns << valuesOf(database, table, path);
        }
        QVariantList cells(columns.size());
        for (qsizetype row = 0; row < table.rows.size(); ++row) {
            std::ranges::transform(std::as_const(columns), cells.begin(),
                                   [row](const QVariantList& column) { return column[row]; });
            visit(cells);
        }
    };
    if (!report.query) {
        visitAll(report.table);
        return;
    }
    const QList<RowKey> keys = selectKeys(database, *report.query);
    for (qsizetype first = 0; first < keys.size(); first += rowsPerChunk) {
        Table chunk{starts};
        forEachRecord(
            database, keys.mid(first, rowsPerChunk), [&](const Record& record) { chunk.rows << record.values(starts); },
            starts);
        visitAll(chunk);
    }
}

Table tableOf(Database& database, const Report& report, const QStringList& names) {
    if (!report.query && names.isEmpty()) {
        return report.table;
    }
    Table table{chosenColumns(report, names)};
    forEachRow(database, report, names, [&table](const QVariantList& row) { table.rows << row; });
    return table;
}

QStringList textsIn(Database& database, const Table& table, const QString& name) {
    QSet<QString> texts;
    for (const QVariant& value : valuesOf(database, table, ColumnPath::of(table.columns, name))) {
        for (const QString& text : value.toStringList()) {
            texts << text;
        }
    }
    texts.remove(QString());
    QStringList sorted = texts.values();
    sorted.sort(Qt::CaseInsensitive);
    return sorted.mid(0, 20'000);
}

qsizetype countRows(Database& database, const Report& report) {
    return report.query ? selectKeys(database, *report.query).size() : report.table.rows.size();
}

} // namespace tw
