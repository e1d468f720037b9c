#include "services/cache/totals.h"

#include "services/cache/status.h"
#include "services/core/error.h"
#include "services/core/text.h"
#include "services/domain/counting.h"
#include "services/domain/stream.h"

#include <array>

namespace tw {
namespace {

const QStringList amountKeys{"workbooks", "datasources", "flows", "megabytes"};

struct Total {
    QString name;
    /// One for each of `amountKeys`. The size is of the items that Tableau gave one for, and unknown if that is none.
    std::array<std::optional<qint64>, 4> amounts{0, 0, 0, 0};
};

Coverage coverageOfContent(Database& database) {
    return coverageOf(database, streams(contentKinds + Kinds{Kind::Project, Kind::User}));
}

/// Gives id, name and the amounts. Content with no project, or no owner, has the empty id.
QString currentTotalsSql(Kind by) {
    const QString sql = R"(
        SELECT t.id, %2, workbooks, datasources, flows, megabytes FROM (
            SELECT coalesce(%1, '') AS id, sum(sort = 0) AS workbooks, sum(sort = 1) AS datasources, sum(sort = 2) AS flows,
                   iif(min(sort) = 2, 0, sum(size)) AS megabytes
            FROM (SELECT %1, size, 0 AS sort FROM workbooks_rows UNION ALL SELECT %1, size, 1 FROM datasources_rows
                  UNION ALL SELECT %1, NULL, 2 FROM flows_rows) GROUP BY 1) t
        LEFT JOIN %3 o USING (id))";
    return by == Kind::Project ? sql.arg("project_id", "o.path", "projects_rows")
                               : sql.arg("owner_id", "coalesce(nullif(o.full_name, ''), o.name)", "users_rows");
}

QHash<QString, Total> readTotals(Database& database, const QString& sql, const QVariantList& arguments = {}) {
    QHash<QString, Total> totals;
    database.each(
        sql, arguments,
        [&totals](const QString& id, const QString& name, qint64 workbooks, qint64 sources, qint64 flows,
                  std::optional<qint64> megabytes) { totals[id] = {name, {workbooks, sources, flows, megabytes}}; });
    return totals;
}

Total sumOf(const QHash<QString, Total>& totals) {
    Total sum;
    for (const Total& total : totals) {
        for (size_t index = 0; index < sum.amounts.size(); ++index) {
            sum.amounts[index] = sum.amounts[index].value_or(0) + total.amounts[index].value_or(0);
        }
    }
    return sum;
}

QString describeTotal(const Total& total) {
    const auto amount = [&total](size_t index) { return total.amounts[index].value_or(0); };
    return Tr::tr("%1, %2, %3 and %L4 MB")
        .arg(countOfKind("workbook", amount(0)), countOfKind("datasource", amount(1)), countOfKind("flow", amount(2)))
        .arg(amount(3));
}

/// With no `earlier`, the changes are unknown.
QVariantList amountCells(const Total& now, const std::optional<Total>& earlier) {
    QVariantList cells;
    for (size_t index = 0; index < now.amounts.size(); ++index) {
        const std::optional<qint64> is = now.amounts[index];
        const std::optional<qint64> was = earlier ? earlier->amounts[index] : std::nullopt;
        cells << (is ? QVariant(*is) : QVariant()) << (is && was ? QVariant(*is - *was) : QVariant());
    }
    return cells;
}

/// Empty if there is no such month.
QString syncOfMonth(Database& database, const QString& month) {
    return database.value("SELECT synced_at FROM months WHERE month = ?", {month}).toString();
}

QString monthToCompare(Database& database, const QString& wanted) {
    const QStringList months = earlierMonths(database);
    if (!wanted.isEmpty() && !months.contains(wanted)) {
        throw Error(Fault::BadInput,
                    months.isEmpty()
                        ? Tr::tr("No earlier month is on record yet. Each sync keeps the totals of its month.")
                        : Tr::tr("%1 is no earlier month on record. Give one of: %2.")
                              .arg(inQuotes(wanted), someOf(months, 24)));
    }
    return wanted.isEmpty() ? months.value(0) : wanted;
}

} // namespace

void keepMonthlyTotals(Database& database) {
    const Coverage coverage = coverageOfContent(database);
    const QString month = coverage.syncedAt.left(7);
    const auto hourOf = [](const QString& time) { return time.section(':', 0, 0); };
    // While one of the lists is from an earlier month, the others may hold content that that month did not have.
    if (!coverage.caveat.isEmpty() || month != isoNow().left(7) ||
        hourOf(coverage.syncedAt) <= hourOf(syncOfMonth(database, month))) {
        return;
    }
    database.run("REPLACE INTO months VALUES (?, ?)", {month, coverage.syncedAt});
    database.run("DELETE FROM monthly_totals WHERE month = ?", {month});
    for (const Kind by : {Kind::Project, Kind::User}) {
        database.run("INSERT INTO monthly_totals SELECT ?, ?, * FROM (" + currentTotalsSql(by) + ')',
                     {month, kindName(by)});
    }
}

QStringList earlierMonths(Database& database) {
    const QString syncedAt = coverageOfContent(database).syncedAt;
    return database.texts("SELECT month FROM months WHERE month < ? ORDER BY month DESC",
                          {(syncedAt.isEmpty() ? isoNow() : syncedAt).left(7)});
}

Report totalsReport(Database& database, Kind by, const QString& month) {
    const Coverage coverage = coverageOfContent(database);
    const QString against = monthToCompare(database, month);
    // What an incomplete sync lacks would read as deleted.
    const bool compares = !against.isEmpty() && coverage.caveat.isEmpty();
    const QHash<QString, Total> now = readTotals(database, currentTotalsSql(by));
    const QHash<QString, Total> earlier = readTotals(
        database, "SELECT id, name, " + amountKeys.join(", ") + " FROM monthly_totals WHERE month = ? AND kind = ?",
        {compares ? against : QString(), kindName(by)});

    Report report{.table = {{"kind", "id", "name"}}, .brief = {"name"}};
    for (const QString& key : amountKeys) {
        report.table.keys << key << key + "_change";
        report.brief << (compares ? QStringList{key, key + "_change"} : QStringList{key});
    }
    report.table.keys << "as_of" << "compared_with";
    const QString comparedWith = compares ? syncOfMonth(database, against) : QString();
    QHash<QString, Total> all = earlier;
    all.insert(now);
    for (const auto& [id, total] : all.asKeyValueRange()) {
        const QString nameless = id.isEmpty() && by == Kind::Project ? Tr::tr("Personal spaces") : Tr::tr("Unknown");
        report.table.rows << QVariantList{kindName(by), orNull(id), total.name.isEmpty() ? nameless : total.name} +
                                 amountCells(now.value(id),
                                             compares ? std::optional(earlier.value(id)) : std::nullopt) +
                                 QVariantList{orNull(coverage.syncedAt), orNull(comparedWith)};
    }
    std::ranges::sort(report.table.rows, {},
                      [](const QVariantList& row) { return std::pair(folded(row[2].toString()), row[1].toString()); });

    const int sizeless = database
                             .value("SELECT count(*) - count(size) FROM (SELECT size FROM workbooks_rows UNION ALL "
                                    "SELECT size FROM datasources_rows)")
                             .toInt();
    report.summary = joinSentences(
        {Tr::tr("In all: %1.").arg(describeTotal(sumOf(now))),
         compares ? Tr::tr("On %1: %2.").arg(comparedWith.left(10), describeTotal(sumOf(earlier))) : QString(),
         against.isEmpty() ? Tr::tr("Each sync keeps the totals of its month, so the changes show from next month on.")
                           : QString(),
         sizeless > 0 ? Tr::tr("The MB leave out %Ln item(s) that Tableau gave no size for.", nullptr, sizeless)
                      : QString()});
    report.caveat =
        joinSentences({coverage.caveat, compares || against.isEmpty() ? QString() : Tr::tr("So nothing is compared.")});
    report.incomplete = !coverage.caveat.isEmpty();
    return report;
}

} // namespace tw
