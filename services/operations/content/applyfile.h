#pragma once

#include "services/engine/plan.h"
#include "services/site/site.h"

namespace tw {

/// Plans the edits in a file. One bad row stops the whole file: it throws Fault::BadInput, naming the line and the
/// value.
Task<Plan> planEditFile(Site* site, QString path, std::stop_token stop);

} // namespace tw
