#pragma once

#include "services/engine/executor.h"
#include "services/operations/common/operation.h"

namespace tw {

const Catalog& catalog();

/// The engine's `applyPlan`, for the steps that the catalog declares.
Task<Plan> applyPlan(Site* site, Plan plan, ApplyOptions options, std::stop_token stop);

} // namespace tw
