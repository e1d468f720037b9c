#include "app/cli/operations.h"
#include "app/cli/plans.h"
#include "services/core/text.h"
#include "services/engine/journal.h"
#include "services/jobs/follow.h"
#include "services/operations/refreshes/refreshes.h"

namespace tw::cli {
namespace {

using Takes = CliParameter::Takes;

std::optional<QDeadlineTimer> deadlineFrom(const Arguments& arguments) {
    const std::optional<qint64> seconds = arguments.number("--timeout", 0, 1'000'000);
    return seconds ? std::optional(QDeadlineTimer(*seconds * 1000)) : std::nullopt;
}

/// Follows the jobs that have an id and have not ended, unless told not to wait, and prints them all.
Exit followAndPrint(Context& context, const Arguments& arguments, QList<JobState> jobs, const QStringList& names,
                    std::optional<QDeadlineTimer> given, const QString& planId = {}) {
    const QDeadlineTimer deadline = given.value_or(QDeadlineTimer(usualJobTimeout));
    Table table{{"job_id", "outcome", "detail", "name", "plan_id"}};
    QSet<Exit> exits;
    for (JobState& job : jobs) {
        if (!job.id.isEmpty() && !job.hasEnded() && !arguments.has("--no-wait")) {
            say(Tr::tr(
                    "Waiting for job %1. Ctrl+C stops waiting but does not cancel the job; `job wait` resumes waiting.")
                    .arg(job.id));
            const auto [ended, error] =
                runToEnd(attempt(followJob(&context.site(), job.id, Milliseconds(deadline.remainingTime()), {})));
            job = error ? JobState{job.id, JobOutcome::Unknown, error->message()}
                        : JobState{job.id, ended.outcome, joinSentences({job.notes, ended.notes})};
        }
        table.rows.append(
            {orNull(job.id), outcomeName(job.outcome), orNull(job.notes), names[table.rows.size()], orNull(planId)});
        exits << std::array{
            Exit::Done, Exit::Done, Exit::Failed, Exit::Failed, Exit::Partial, Exit::Partial}[int(job.outcome)];
    }
    printRows(context.format(), table, {"name", "outcome", "job_id", "detail"});
    return exits.size() > 1 ? Exit::Partial : exits.values().value(0, Exit::Done);
}

Exit refresh(Context& context, const Arguments& arguments, const Operation& operation) {
    const std::optional<QDeadlineTimer> deadline = deadlineFrom(arguments);
    const Plan planned = planOf(context, arguments, operation);
    if (!arguments.has("--yes")) {
        return carryOut(context, arguments, planned);
    }
    const Plan plan = previewOrApply(context, arguments, planned, deadline);
    QList<JobState> jobs;
    QStringList names;
    for (const Step& step : plan.steps) {
        const JobOutcome otherwise = step.status == StepStatus::Unknown ? JobOutcome::Unknown : JobOutcome::Failed;
        jobs.append({jobStartedBy(step), step.isFine() ? JobOutcome::Queued : otherwise, step.reason});
        names << step.name;
    }
    const Exit exit = followAndPrint(context, arguments, jobs, names, deadline, plan.id);
    return exit == Exit::Done && plan.fallsShort ? Exit::Partial : exit;
}

/// A plan whose refreshes wait for each other has ended only when the last of its jobs has.
Exit resumeAndFollow(Context& context, const Arguments& arguments, const Operation& operation) {
    const Plan planned = planOf(context, arguments, operation);
    Exit exit = carryOut(context, arguments, planned);
    const auto isChained = [](const Step& step) { return step.change->onlyStartsAJob() && !step.needs.isEmpty(); };
    if (!arguments.has("--yes") || std::ranges::none_of(planned.steps, isChained)) {
        return exit;
    }
    for (const Step& step : loadPlan(context.cache().database(), catalog().types, planned.id).steps) {
        if (const QString id = jobStartedBy(step); !id.isEmpty()) {
            const auto [job, error] = runToEnd(attempt(followJob(&context.site(), id, usualJobTimeout, {})));
            if (error || job.outcome != JobOutcome::Succeeded) {
                say(Tr::tr("The refresh of %1 did not succeed. %2")
                        .arg(inQuotes(step.name), error ? error->message() : job.notes));
                exit = exit == Exit::Done ? Exit::Partial : exit;
            }
        }
    }
    return exit;
}

Exit waitForJobs(Context& context, const Arguments& arguments) {
    Database& database = context.site().cache().database();
    QList<JobState> jobs;
    QStringList names;
    for (const QString& id : arguments.has("ID") ? arguments.all("ID") : openJobs(database)) {
        jobs.append({id});
        names << findRecord(database, {Kind::StartedJob, id}).name();
    }
    return followAndPrint(context, arguments, jobs, names, deadlineFrom(arguments));
}

} // namespace

QList<Command> jobCommands() {
    const CliParameter timeout{"--timeout", "How long to wait; two hours by default", Takes::One, "SECONDS"};
    return {
        extendedCommand("refresh",
                        {{"--no-wait", "Start the refresh without waiting for it to finish", Takes::Nothing}, timeout},
                        refresh),
        extendedCommand("resume", {}, resumeAndFollow),
        {"job wait",
         "Wait for a job, or for all jobs that Tabwarden started",
         {{"ID", "The job's LUID", Takes::Optional}, timeout},
         waitForJobs}};
}

} // namespace tw::cli
