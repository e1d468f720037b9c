#include "services/operations/refreshes/findjob.h"

#include "services/cache/query.h"
#include "services/core/text.h"
#include "services/jobs/job.h"

namespace tw {
namespace {

Task<QString> latestJobFor(StepRun run, QString targetId, QList<Record> jobs) {
    constexpr qsizetype mostJobsAsked = 40;
    std::ranges::sort(jobs, std::greater(), [](const Record& job) { return job[field::createdAt]; });
    for (const Record& listed : jobs.mid(0, mostJobsAsked)) {
        const JobState job = co_await readJob(run.session(), listed.id(), Priority::Interactive, run.stop());
        if (job.targetId == targetId) {
            co_return job.id;
        }
    }
    co_return QString();
}

} // namespace

Task<QList<Record>> readJobsSince(StepRun run, QDateTime since) {
    const ListRequest request{
        .stream = &stream(Kind::Job), .filter = "createdAt:gte:" + isoTime(since), .stop = run.stop()};
    // The list of jobs never holds still. A job that is not found leaves its step unknown.
    const ListedRows list = co_await readListEvenInPart(run.session(), request);
    co_return list.records;
}

Task<QString> findOpenJob(StepRun run, QString targetId) {
    QList<Record> jobs = co_await readJobsSince(run, run.session()->now().addDays(-1));
    jobs.removeIf([](const Record& job) { return !job[field::endedAt].isEmpty(); });
    co_return co_await latestJobFor(run, targetId, jobs);
}

Task<QString> findNewJob(StepRun run, QString targetId, QDateTime since, QStringList earlier) {
    QList<Record> jobs = co_await readJobsSince(run, since);
    const Query startedHere = queryOf(Kind::StartedJob, {{{field::id}, Filter::Test::OneOf, idsOf(jobs)}});
    const QList<Record> started = co_await run.site().ask(selectRecords, startedHere);
    jobs.removeIf([known = idsOf(started) + earlier](const Record& job) { return known.contains(job.id()); });
    co_return co_await latestJobFor(run, targetId, jobs);
}

} // namespace tw
