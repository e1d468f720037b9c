#include "services/operations/refreshes/findjob.h"

#include "services/cache/query.h"
#include "services/core/text.h"
#include "services/jobs/job.h"

namespace tw {

Task<QString> findJobFor(StepRun run, QString targetId, QDateTime since, bool onlyOpen) {
    constexpr qsizetype mostJobsAsked = 40;
    const ListRequest request{
        .stream = &stream(Kind::Job), .filter = "createdAt:gte:" + isoTime(since), .stop = run.stop()};
    WholeList list = co_await readWholeList(run.session(), request);
    const Query startedHere = queryOf(Kind::StartedJob, {{{field::id}, Filter::Test::OneOf, idsOf(list.records)}});
    const QList<Record> started = co_await run.site().ask(selectRecords, startedHere);
    list.records.removeIf([onlyOpen, known = idsOf(started)](const Record& job) {
        return onlyOpen ? !job[field::endedAt].isEmpty() : known.contains(job.id());
    });
    std::ranges::sort(list.records, std::greater(), [](const Record& job) { return job[field::createdAt]; });
    for (const Record& listed : list.records.mid(0, mostJobsAsked)) {
        const JobState job = co_await readJob(run.session(), listed.id(), Priority::Interactive, run.stop());
        if (job.targetId == targetId) {
            co_return job.id;
        }
    }
    co_return QString();
}

} // namespace tw
