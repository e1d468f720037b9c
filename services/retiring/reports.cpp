#include "services/retiring/reports.h"

#include "services/cache/status.h"
#include "services/core/text.h"
#include "services/retiring/retirement.h"

namespace tw {
namespace {

using Stage = Retirement::State;

struct RoundTally {
    Retirement first;
    QMap<Stage, qint64> counts;
    qint64 archivedMegabytes = 0;
    qint64 freedMegabytes = 0;
    qint64 stoppedTasks = 0;
};

QString untoldCaveat(Database& database, const QList<Retirement>& all) {
    QSet<QString> known;
    for (const Retirement& each : all) {
        known << (each.isSettled() ? QString() : each.start.id);
    }
    const QStringList tagged = database.texts(
        "SELECT w.id FROM workbooks_rows w WHERE instr(w.tags, ?1) AND ?1 IN (SELECT value FROM json_each(w.tags))",
        {retiringTag});
    const int untold = int(std::ranges::count_if(tagged, [&known](const QString& id) { return !known.contains(id); }));
    return untold == 0 ? QString()
                       : Tr::tr("%Ln tagged workbook(s) has(have) no waiting period, which happens when an email "
                                "fails. Start retiring again to email the owners.",
                                nullptr, untold);
}

} // namespace

Report retirementsReport(Database& database, const QString& roundId) {
    Report report{.table = {Columns()
                                .item()
                                .name()
                                .time("due", Tr::tr("Due"))
                                .as(Look::Date)
                                .state("state", Tr::tr("State"))
                                .text("detail", Tr::tr("Detail"))
                                .text("owner_name", Tr::tr("Owner"))
                                .text("location", Tr::tr("Project"))
                                .time("started_at", Tr::tr("Started"))
                                .time("archived_at", Tr::tr("Archived"))
                                .hidden("round")
                                .text("came_from", Tr::tr("Original project"))},
                  .brief = {"name", "state", "due", "owner_name", "location", "came_from", "detail"},
                  .caveat = coverageOf(database, streams({Kind::Workbook})).caveat};
    for (const Retirement& each : roundId.isEmpty() ? latestRetirements(database) : allRetirements(database)) {
        if (roundId.isEmpty() || each.roundId() == roundId) {
            const Record& now = each.workbook.isNull() ? each.restored : each.workbook;
            report.table.rows.append({kindName(Kind::Workbook), each.start.id, each.start.name,
                                      each.round.due.toString(Qt::ISODate), stateName(each.state), orNull(each.detail),
                                      orNull(now[field::ownerName]), orNull(now[field::projectPath]), each.startedAt,
                                      orNull(each.archivedAt), each.roundId(),
                                      orNull(findRecord(database, {Kind::Project, each.homeId})[field::path])});
        }
    }
    if (std::ranges::all_of(report.table.rows, [](const QVariantList& row) { return row.last().isNull(); })) {
        report.brief.removeAll("came_from");
    }
    std::ranges::stable_sort(report.table.rows, {}, [](const QVariantList& row) { return row[2].toString(); });
    report.incomplete = !report.caveat.isEmpty() && !report.table.rows.isEmpty();
    report.summary = Tr::tr("%Ln workbook(s), as of the last sync.", nullptr, int(report.table.rows.size()));
    return report;
}

Report roundsReport(Database& database) {
    const QList<Retirement> all = allRetirements(database);
    const std::optional<QHash<QString, qint64>> tasks = refreshTaskCounts(database);
    QHash<QString, RoundTally> tallies;
    bool lacksFigures = false;
    for (const Retirement& each : all) {
        RoundTally& tally = tallies[each.roundId()];
        tally.first = tally.counts.isEmpty() ? each : tally.first;
        ++tally.counts[each.state];
        const bool isPurged = each.state == Stage::Gone && !each.archivedAt.isEmpty();
        if (isPurged || each.state == Stage::Archived) {
            (isPurged ? tally.freedMegabytes : tally.archivedMegabytes) += each.start.megabytes.value_or(0);
            const bool knowsTasks = tasks && each.start.refreshTasks;
            tally.stoppedTasks +=
                knowsTasks ? std::max<qint64>(0, *each.start.refreshTasks - tasks->value(each.start.id)) : 0;
            lacksFigures = lacksFigures || !knowsTasks || !each.start.megabytes;
        }
    }
    QList<RoundTally> rounds = tallies.values();
    std::ranges::sort(rounds, std::greater(), [](const RoundTally& tally) { return tally.first.number; });
    Report report{{Columns()
                       .hidden("round")
                       .identifies()
                       .time("started_at", Tr::tr("Started"))
                       .time("due_on", Tr::tr("Due on"))
                       .as(Look::Date)
                       .number("waiting", Tr::tr("Waiting"))
                       .number("due", Tr::tr("Due"))
                       .number("kept", Tr::tr("Kept"))
                       .number("used", Tr::tr("Used"))
                       .number("archived", Tr::tr("Archived"))
                       .number("gone", Tr::tr("Gone"))
                       .number("archived_mb", Tr::tr("In archive (MB)"))
                       .number("freed_mb", Tr::tr("Freed (MB)"))
                       .number("refreshes_stopped", Tr::tr("Refreshes stopped"))}};
    report.brief = report.table.keys().mid(1);
    RoundTally total;
    for (const RoundTally& tally : std::as_const(rounds)) {
        QVariantList row{tally.first.roundId(), tally.first.startedAt, tally.first.round.due.toString(Qt::ISODate)};
        for (const Stage state : {Stage::Waiting, Stage::Due, Stage::Kept, Stage::Used, Stage::Archived, Stage::Gone}) {
            row << tally.counts[state];
        }
        report.table.rows << (row << tally.archivedMegabytes << tally.freedMegabytes << tally.stoppedTasks);
        total.counts[Stage::Due] += tally.counts[Stage::Due];
        total.archivedMegabytes += tally.archivedMegabytes;
        total.freedMegabytes += tally.freedMegabytes;
        total.stoppedTasks += tally.stoppedTasks;
    }
    const int due = int(total.counts[Stage::Due]);
    report.summary =
        rounds.isEmpty()
            ? Tr::tr("No retiring campaigns yet. A campaign tags the stale workbooks and emails their owners, who can "
                     "keep a workbook by removing its tag.")
            : joinSentences({due > 0 ? Tr::tr("%Ln workbook(s) is(are) due to be archived.", nullptr, due) : QString(),
                             Tr::tr("%L1 MB freed, and %L2 MB in the archive.")
                                 .arg(total.freedMegabytes)
                                 .arg(total.archivedMegabytes),
                             Tr::tr("%Ln refresh task(s) stopped.", nullptr, int(total.stoppedTasks))});
    report.caveat =
        joinSentences({rounds.isEmpty() ? QString() : coverageOf(database, streams({Kind::Workbook})).caveat,
                       untoldCaveat(database, all),
                       lacksFigures ? Tr::tr("Some sizes or refresh tasks are not known, so the savings may be larger.")
                                    : QString()});
    return report;
}

} // namespace tw
