#pragma once

#include "services/plans/plan.h"
#include "services/site.h"

namespace tw {

struct ApplyOptions {
    /// Once it fires no more steps start; those under way are seen to their end, and the rest stay planned.
    std::stop_token halt;
    std::function<void(qsizetype index, const Step& step)> onStep;
};

/// The one door through which the site is changed. Each step is compared with the server, journalled, sent once, read
/// back and stored in the cache. Steps on one item run in order, others side by side.
/// Returns the plan with each step's status; throws only if it could not start or the
/// journal could not be written.
Task<Plan> applyPlan(Site* site, Plan plan, ApplyOptions options, std::stop_token stop);

} // namespace tw
