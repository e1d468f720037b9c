#pragma once

#include "services/engine/executor.h"
#include "services/operations/common/operation.h"
#include "services/transfer/batch.h"

namespace tw {

const Catalog& catalog();

/// Plans it, adds the premises of the names that were typed, and asks the server what the steps would do. A step that
/// would do a harm which the inputs do not allow is held back. Bad input is Fault::BadInput.
Task<Plan> planOperation(Site* site, Operation operation, Inputs inputs, std::stop_token stop,
                         OnProgress onProgress = {});

/// The engine's `applyPlan`, for the steps that the catalog declares.
Task<Plan> applyPlan(Site* site, Plan plan, ApplyOptions options, std::stop_token stop);

} // namespace tw
