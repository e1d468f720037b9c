#include "services/cache/totals.h"

#include "services/cache/status.h"
#include "services/core/error.h"
#include "services/core/text.h"
#include "services/domain/counting.h"
#include "services/domain/stream.h"

#include <array>

namespace tw {
namespace {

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

} // namespace

Coverage coverageOfContent(Database& database) {
    return coverageOf(database, streams(contentKinds + Kinds{Kind::Project, Kind::User}));
}

QString syncOfMonth(Database& database, const QString& month) {
    return database.value("SELECT synced_at FROM months WHERE month = ?", {month}).toString();
}

QHash<QString, Total> currentTotals(Database& database, Kind by) {
    return readTotals(database, currentTotalsSql(by));
}

QHash<QString, Total> totalsOfMonth(Database& database, Kind by, const QString& month) {
    return readTotals(database,
                      "SELECT id, name, " + amountKeys.join(", ") + " FROM monthly_totals WHERE month = ? AND kind = ?",
                      {month, kindName(by)});
}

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

} // namespace tw
