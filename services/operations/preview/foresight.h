#pragma once

#include "services/engine/plan.h"
#include "services/site/site.h"
#include "services/transfer/batch.h"

namespace tw {

/// Adds to a plan what only the server can tell of its steps: what they would destroy, and which harms they would do.
/// It changes nothing on the site or in the record.
Task<Plan> foreseePlan(Site* site, Plan plan, OnProgress onProgress, std::stop_token stop);

} // namespace tw
