#include "services/questions/refreshuse.h"

#include "services/audit/audit.h"
#include "services/cache/query.h"
#include "services/cache/status.h"
#include "services/core/text.h"
#include "services/domain/timing.h"
#include "services/questions/question.h"

#include <QTimeZone>

namespace tw {
namespace {

QTimeZone zoneOfSite(Database& database) {
    const QTimeZone zone(siteSettings(database).value("time_zone").toString().toUtf8());
    return zone.isValid() ? zone : QTimeZone::systemTimeZone();
}

void forEachTask(Database& database, const std::function<void(const Record&, const QList<int>& hours)>& visit) {
    const QTimeZone zone = zoneOfSite(database);
    forEachRecord(database, selectKeys(database, queryOf(Kind::ExtractRefreshTask)),
                  [&](const Record& task) { visit(task, hoursOfTask(task, zone)); });
}

} // namespace

RefreshLoad refreshLoad(Database& database) {
    RefreshLoad load{.timeZone = QString::fromUtf8(zoneOfSite(database).id())};
    forEachTask(database, [&load](const Record& task, const QList<int>& hours) {
        load.leftOut += hours.isEmpty() ? 1 : 0;
        for (const int hour : hours) {
            load.hours[hour] << task.id();
        }
    });
    return load;
}

Report loadReport(Database& database) {
    const RefreshLoad load = refreshLoad(database);
    Report report{{Columns()
                       .number("runs", Tr::tr("Runs"))
                       .text("day", Tr::tr("Day"))
                       .identifies()
                       .number("hour", Tr::tr("Hour"))
                       .identifies()
                       .texts("task_ids", "task_ids")
                       .internal()
                       .links({}, {Kind::ExtractRefreshTask})
                       .subject()},
                  {"day", "hour", "runs"}};
    for (int hour = 0; hour < load.hours.size(); ++hour) {
        if (const QStringList& ids = load.hours[hour]; !ids.isEmpty()) {
            report.table.rows.append({ids.size(), weekDayNames()[hour / 24], qint64(hour % 24), ids});
        }
    }
    std::ranges::stable_sort(report.table.rows, std::greater(),
                             [](const QVariantList& row) { return row.first().toLongLong(); });
    report.summary = joinSentences(
        {Tr::tr("Hours are in the time zone %1.").arg(load.timeZone),
         load.leftOut > 0 ? Tr::tr("Left out: %Ln monthly or unknown schedule(s).", nullptr, int(load.leftOut))
                          : QString()});
    addCoverage(database, report, {Kind::ExtractRefreshTask});
    return report;
}

Report unopenedRefreshesReport(Database& database, const Policy& policy) {
    QHash<QString, qint64> runs;
    QHash<QString, QStringList> tasks;
    forEachTask(database, [&](const Record& task, const QList<int>& hours) {
        runs[task[field::targetId]] += hours.size();
        tasks[task[field::targetId]] << task.id();
    });
    AuditResult result = runAudits(database, policy, {"unused-refreshes"}).first();
    std::ranges::stable_sort(result.findings, std::greater(),
                             [&runs](const Finding& each) { return runs.value(each.item.id); });
    Report report{{Columns()
                       .item()
                       .name()
                       .number("runs_a_week", Tr::tr("Runs a week"))
                       .text("owner_name", Tr::tr("Owner"))
                       .text("location", Tr::tr("Location"))
                       .text("evidence", Tr::tr("Evidence"))
                       .texts("task_ids", "task_ids")
                       .internal()},
                  {"name", "runs_a_week", "owner_name", "location", "evidence"}};
    qint64 total = 0;
    for (const Finding& each : std::as_const(result.findings)) {
        total += runs.value(each.item.id);
        report.table.rows.append({kindName(each.item.kind()), each.item.id, each.name, runs.value(each.item.id),
                                  orNull(each.ownerName), orNull(each.location), each.evidence,
                                  tasks.value(each.item.id)});
    }
    report.summary = joinSentences(
        {Tr::tr("%Ln item(s) is(are) refreshed on a schedule but not opened lately, with %L1 runs a week in total.",
                nullptr, int(result.findings.size()))
             .arg(total),
         result.unknown.isEmpty() ? QString() : Tr::tr("Could not be checked: %L1.").arg(result.unknown.size())});
    report.caveat = result.caveat;
    report.incomplete = result.isIncomplete();
    return report;
}

Report outdatedExtractsReport(Database& database) {
    const QDateTime synced = parseTime(statusOf(database, stream(Kind::Workbook)).syncedAt);
    // A refresh moves an item's time of change, so its data is at least that old.
    const QString sql = R"(
        SELECT t.id FROM (SELECT id, has_extracts, updated_at FROM workbooks_rows UNION ALL
                          SELECT id, has_extracts, updated_at FROM datasources_rows) t JOIN usage_rows u USING (id)
        WHERE t.has_extracts AND t.updated_at < ? AND (u.last_accessed_at >= ? OR u.hits_30_days > 0))";
    const QStringList ids = database.texts(sql, {isoTime(synced.addDays(-7)), isoTime(synced.addDays(-30))});
    const Query query{.streams = streams({Kind::Workbook, Kind::Datasource}),
                      .filters = {{{field::id}, Filter::Test::OneOf, ids}},
                      .sort = field::totalViewCount,
                      .descending = true};
    QHash<QString, qint64> tasks;
    database.each("SELECT coalesce(workbook_id, datasource_id), count(*) FROM extract_refresh_tasks_rows GROUP BY 1",
                  {}, [&tasks](const QString& id, qint64 count) { tasks[id] = count; });
    const bool knowsTasks = !statusOf(database, stream(Kind::ExtractRefreshTask)).isIncomplete();
    const QStringList keys{"kind",       "id",          "name", "total_view_count", "updated_at", "last_accessed_at",
                           "owner_name", "project_path"};
    Report report{{Columns().item().like(Kind::Workbook, keys.mid(2)).number("refresh_tasks", Tr::tr("Refresh tasks"))},
                  {"name", "total_view_count", "refresh_tasks", "updated_at", "last_accessed_at", "owner_name"}};
    forEachRecord(database, selectKeys(database, query), [&](const Record& item) {
        report.table.rows << (item.values(keys) << (knowsTasks ? tasks.value(item.id()) : QVariant()));
    });
    report.summary = Tr::tr("%Ln extract(s) was(were) used in the last 30 days but not updated in the last 7.", nullptr,
                            int(ids.size()));
    addCoverage(database, report, {Kind::Workbook, Kind::Datasource, Kind::Usage});
    return report;
}

void askAboutRefreshUse(QList<Question>& all) {
    all << Question{.command = "task load",
                    .help = Tr::tr("How many refreshes start in each hour of the week"),
                    .title = Tr::tr("Busiest hours for refreshes"),
                    .needs = {Kind::ExtractRefreshTask},
                    .answer = [](const Inquiry& in) { return loadReport(in.database); }}
        << Question{.command = "task unopened",
                    .help = Tr::tr("Extracts that are refreshed often and have not been opened lately"),
                    .title = Tr::tr("Refreshed often, not opened"),
                    .needs = {Kind::Usage},
                    .policy = Question::PolicyUse::WithDays,
                    .answer = [](const Inquiry& in) { return unopenedRefreshesReport(in.database, in.policy); }}
        << Question{.command = "task outdated",
                    .help = Tr::tr("Extracts that are opened often and whose data is old"),
                    .title = Tr::tr("Opened often, but out of date"),
                    .needs = {Kind::Usage},
                    .answer = [](const Inquiry& in) { return outdatedExtractsReport(in.database); }};
}

} // namespace tw
