#include "services/jobs/follow.h"

#include "services/core/text.h"
#include "services/tableau/listing.h"

namespace tw {
namespace {

using namespace std::chrono_literals;

/// After this long a job is given up.
constexpr int mostDaysFollowed = 3;

QFuture<void> saveJob(Site* site, const JobState& job) {
    return site->cache().write([job](Store& store) {
        store.database().run(
            "UPDATE started_jobs_rows SET outcome = ?, detail = ?, ended_at = ? WHERE id = ? AND ended_at IS NULL",
            {outcomeName(job.outcome), orNull(job.notes), job.hasEnded() ? isoNow() : QVariant(), job.id});
    });
}

/// The list of jobs keeps some that cannot be asked for singly.
Task<JobState> lookInList(Site* site, JobState job, QDateTime startedAt, std::stop_token stop) {
    static const QHash<QString, JobOutcome> outcomes{{"Pending", JobOutcome::Queued},
                                                     {"InProgress", JobOutcome::Queued},
                                                     {"Success", JobOutcome::Succeeded},
                                                     {"Failed", JobOutcome::Failed},
                                                     {"Cancelled", JobOutcome::Cancelled}};
    const ListRequest request{
        .stream = &stream(Kind::Job), .filter = "createdAt:gte:" + isoTime(startedAt.addSecs(-3600)), .stop = stop};
    const auto [list, error] = co_await attempt(readListEvenInPart(&site->session(), request));
    const auto listed = std::ranges::find(list.records, job.id, &Record::id);
    if (listed != list.records.end() && outcomes.contains((*listed)[field::status])) {
        job = {job.id, outcomes[(*listed)[field::status]]};
    }
    co_return job;
}

} // namespace

void noteStartedJob(Store& store, const QString& jobId, const QString& action, const QString& targetId,
                    const QString& name) {
    store.database().run("INSERT OR IGNORE INTO started_jobs_rows (id, name, action, target_id, outcome, started_at) "
                         "VALUES (?, ?, ?, ?, 'queued', ?)",
                         {jobId, name, action, orNull(targetId), isoNow()});
}

QStringList openJobs(Database& database) {
    return database.texts("SELECT id FROM started_jobs_rows WHERE ended_at IS NULL");
}

Task<JobState> pollJob(Site* site, QString jobId, std::stop_token stop) {
    co_await site->open(stop);
    const Record started = co_await site->ask(findRecord, ItemRef(Kind::StartedJob, jobId));
    const QDateTime now = QDateTime::currentDateTimeUtc();
    const QDateTime startedAt = started.isNull() ? now : parseTime(started[field::startedAt]);
    JobState job = co_await readJob(&site->session(), jobId, Priority::Interactive, stop);
    if (job.outcome == JobOutcome::Unknown) {
        job = co_await lookInList(site, job, startedAt, stop);
    }
    const Record source = co_await site->ask(findRecord, ItemRef(Kind::Datasource, started[field::targetId]));
    if (job.finishCode == 0 && job.outcome == JobOutcome::Succeeded &&
        source.value(field::useRemoteQueryAgent).toBool()) {
        job = {jobId, JobOutcome::Queued,
               Tr::tr("A Tableau Bridge client has taken the job, and has not reported back yet.")};
    }
    if (!job.hasEnded() && startedAt.addDays(mostDaysFollowed) < now) {
        job = {jobId, JobOutcome::Unknown,
               joinSentences({job.notes, Tr::tr("The job had not ended after %1 days.").arg(mostDaysFollowed)})};
    } else if (!job.hasEnded() && Milliseconds(startedAt.msecsTo(now)) > usualJobTimeout) {
        job.outcome = JobOutcome::TimedOut;
    }
    if (outcomeName(job.outcome) != started[field::outcome] || job.notes != started[field::detail]) {
        co_await saveJob(site, job);
    }
    co_return job;
}

Task<JobState> followJob(Site* site, QString jobId, Milliseconds timeout, std::stop_token stop) {
    const QDeadlineTimer deadline(timeout);
    for (Milliseconds pause = 250ms;; pause = std::min<Milliseconds>(pause * 3 / 2, 30s)) {
        auto [job, error] = co_await attempt(pollJob(site, jobId, stop));
        if (error && !error->isTransient() && error->fault() != Fault::Unreachable) {
            throw Error(*error);
        }
        if (job.hasEnded()) {
            co_return job;
        }
        if (deadline.hasExpired()) {
            job = {jobId, JobOutcome::TimedOut,
                   joinSentences({Tr::tr("The job has not ended yet, but may still finish."), job.notes,
                                  error ? error->message() : QString()})};
            co_await saveJob(site, job);
            co_return job;
        }
        co_await sleepFor(std::min(pause, Milliseconds(deadline.remainingTime())), stop);
    }
}

} // namespace tw
