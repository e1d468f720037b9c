#pragma once

#include "services/engine/executor.h"
#include "services/operations/common/operation.h"
#include "services/transfer/batch.h"

namespace tw {

const Catalog& catalog();

/// Plans the operation, adds premises for the names that were typed, and asks the server what the steps would do. A
/// step with a risk that the inputs do not allow is held back. Throws Fault::BadInput for bad input.
Task<Plan> planOperation(Site* site, Operation operation, Inputs inputs, std::stop_token stop,
                         OnProgress onProgress = {});
/// Like `planOperation`, for a plan that is only to be shown at first. If it would take long to read all that the
/// operation chooses from, the plan is provisional; see `Plan::makeFinal`.
Task<Plan> planForPreview(Site* site, Operation operation, Inputs inputs, std::stop_token stop);

/// The engine's `applyPlan`, for the steps that the catalog declares.
Task<Plan> applyPlan(Site* site, Plan plan, ApplyOptions options, std::stop_token stop);

} // namespace tw
