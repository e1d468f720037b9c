#pragma once

#include "services/engine/plan.h"
#include "services/site/site.h"
#include "services/transfer/batch.h"

namespace tw {

/// Adds to a plan what only the server can tell about its steps: what they would destroy, and their risks. It changes
/// nothing on the site or in the record file.
Task<Plan> foreseePlan(Site* site, Plan plan, OnProgress onProgress, std::stop_token stop);

} // namespace tw
