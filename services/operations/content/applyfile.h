#pragma once

#include "services/engine/plan.h"
#include "services/site/site.h"

namespace tw {

/// The plan for a file of edits. A bad row is Fault::BadInput, which names its line and value, and stops the whole
/// file.
Task<Plan> planEditFile(Site* site, QString path, std::stop_token stop);

} // namespace tw
