#pragma once

#include "services/plans/plan.h"
#include "services/site.h"

namespace tw {

/// Hands all that a user owns on the server right now to a successor, and only if all of that works, unlicenses or
/// removes them.
Task<Plan> planOffboard(Site* site, Record leaver, Record successor, bool remove, std::stop_token stop);

/// Throws Fault::BadInput if they own anything, since Tableau would then unlicense them and refuse.
Task<Plan> planRemoveUser(Site* site, Record user, std::stop_token stop);

} // namespace tw
