#include "services/operations/refreshes/trial.h"

#include "services/core/text.h"
#include "services/engine/change.h"
#include "services/jobs/follow.h"
#include "services/operations/refreshes/findjob.h"
#include "services/operations/refreshes/incremental.h"

namespace tw {
namespace {

class TrialRefresh : public Change {
public:
    QString action() const override { return "trial_refresh"; }
    QString heading() const override { return Tr::tr("Refresh one item as a trial"); }
    bool isTrial() const override { return true; }

    Task<Reading> look(StepRun /*run*/) override { co_return Reading::notDone(); }

    Task<std::optional<Reading>> send(StepRun run) override {
        const auto [job, error] = co_await attempt(refresh(run));
        if (!error && job.outcome == JobOutcome::Succeeded) {
            co_return Reading::done();
        }
        const QString what =
            error || job.outcome != JobOutcome::Failed
                ? Tr::tr("Could not confirm that the trial refresh succeeded, so no other item was changed.")
                : Tr::tr("The trial refresh failed, so no other item was changed.");
        throw Error(
            Fault::Refused,
            joinSentences(
                {what, error ? error->message() : job.notes,
                 !error && job.outcome == JobOutcome::Failed
                     ? Tr::tr("On the command line, resume the plan with the right password.")
                     : Tr::tr("Fix the problem and resume the plan, or start again with another item as the trial.")}));
    }

    void keep(Store& /*store*/, const Step& /*step*/, bool /*written*/) const override {}

private:
    static Task<JobState> refresh(StepRun run) {
        auto [id, error] = co_await attempt(start(run));
        if (error && error->code() == alreadyQueued) {
            // The queued refresh may have used the old password, so it proves nothing.
            const QString earlier = co_await findOpenJob(run, run.step().item.id);
            if (!earlier.isEmpty()) {
                co_await waitForJob(run, earlier);
            }
            id = co_await start(run);
        } else if (error) {
            throw Error(*error);
        }
        const auto noted = run.site().cache().write([job = id, step = run.step()](Store& store) {
            noteStartedJob(store, job, "refresh", step.item.id, step.name);
        });
        co_await noted;
        co_return co_await waitForJob(run, id);
    }

    /// Returns the job's id.
    static Task<QString> start(StepRun run) {
        const Request request = co_await harmlessRefresh(run);
        // The margin is for clocks that disagree. A job that is there already may have had the old password.
        const QDateTime since = run.session()->now().addSecs(-30);
        const QList<Record> earlier = co_await readJobsSince(run, since);

        const auto [reply, error] = co_await attempt(run.write(request));
        if (!error) {
            co_return jobFrom(parseXml(reply.body)).id;
        }
        if (error->isTransient()) {
            const QString found = co_await findNewJob(run, run.step().item.id, since, idsOf(earlier));
            if (!found.isEmpty()) {
                co_return found;
            }
        }
        throw Error(*error);
    }
};

} // namespace

Task<JobState> waitForJob(StepRun run, QString jobId) {
    std::stop_source either;
    const auto forward = [&either] { either.request_stop(); };
    const std::stop_callback onStop(run.stop(), forward);
    const std::stop_callback onHalt(run.plan().halt, forward);
    const std::optional<QDeadlineTimer>& deadline = run.plan().jobDeadline;
    const Milliseconds timeout = deadline ? Milliseconds(deadline->remainingTime()) : usualJobTimeout;
    co_return co_await followJob(&run.site(), jobId, timeout, either.get_token());
}

Step trialRefreshStep(const Record& item) {
    return {item.ref(), item.name(), std::make_shared<TrialRefresh>(),
            Tr::tr("Refresh this item (incrementally, if its extract is incremental) and wait for the result. The "
                   "other items are changed only if the refresh succeeds.")};
}

void addTrialStep(StepTypes& types) {
    types.addChange<TrialRefresh>();
}

} // namespace tw
