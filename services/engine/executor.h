#pragma once

#include "services/core/processlock.h"
#include "services/engine/steptypes.h"
#include "services/site/site.h"

namespace tw {

struct ApplyOptions {
    /// Once it fires no more steps start; those under way are seen to their end, and the rest stay planned.
    std::stop_token halt;
    std::function<void(qsizetype index, const Step& step)> onStep;
    /// Of a file on its way to or from Tableau.
    std::function<void(qint64 done, qint64 total)> onBytes;
    /// How long a write may take to show.
    Milliseconds patience{listLagMilliseconds};
    /// See `SharedReads`.
    Milliseconds sharesReadsFor = SharedReads::usualLifetime;
};

/// The one door through which the site is changed. Each step is compared with the server, has its premises checked, is
/// journalled, sent once, read back and stored in the cache. Steps on one item run in order, others side by side. A
/// plan from the journal goes on with the steps that were not started, failed or are unknown. Returns the plan with
/// each step's status; throws only if it could not start or the journal could not be written.
Task<Plan> applyPlan(Site* site, const StepTypes* types, Plan plan, ApplyOptions options, std::stop_token stop);

/// Held while a plan is applied, and while an undo or a resume reads the journal. It waits ten seconds for another
/// holder, and then throws Fault::Busy.
Task<ProcessLock> lockPlans(Site* site, std::stop_token stop);

/// For a plan that has stopped early.
QString howToResume(const QString& planId);

} // namespace tw
