#pragma once

#include "services/core/processlock.h"
#include "services/engine/steptypes.h"
#include "services/site/site.h"

namespace tw {

struct ApplyOptions {
    /// Once a stop is requested, no more steps start. Steps under way are finished, and the rest stay planned.
    std::stop_token halt;
    std::function<void(qsizetype index, const Step& step)> onStep;
    /// Reports the progress of an upload to Tableau, or a download from it.
    std::function<void(qint64 done, qint64 total)> onBytes;
    /// How long to wait for Tableau to show the result of a write.
    Milliseconds patience{listLagMilliseconds};
    /// When steps stop waiting for the jobs of earlier steps. If not set, each waits for the usual time.
    std::optional<QDeadlineTimer> jobDeadline;
    /// See `SharedReads`.
    Milliseconds sharesReadsFor = SharedReads::usualLifetime;
    /// Called as a step begins, as `onStep` is when it has ended.
    std::function<void(qsizetype index)> onStart;
};

/// Applies a plan. Every change to the site goes through this function. Each step is compared with the server, has its
/// premises checked, is journalled, sent once, read back and stored in the cache. Steps on one item run in order,
/// others in parallel. A plan from the journal continues with the steps that were not started, failed or are unknown.
/// Returns the plan with each step's status; throws only if it could not start or the journal could not be written.
Task<Plan> applyPlan(Site* site, const StepTypes* types, Plan plan, ApplyOptions options, std::stop_token stop);

/// Takes the lock that is held while a plan is applied, and while an undo or a resume reads the journal. Waits up to
/// ten seconds for another holder, and then throws Fault::Busy.
Task<ProcessLock> lockPlans(Site* site, std::stop_token stop);

/// Whether this process or another holds that lock on the cache.
bool isApplyingAPlan(const Database& database);

/// The message that says how to continue a plan that has stopped early.
QString howToResume(const QString& planId);

} // namespace tw
