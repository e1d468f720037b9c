#pragma once

#include "services/engine/steptypes.h"
#include "services/operations/refreshes/refreshes.h"

// Refreshing all that reads some tables, after they have been loaded.
namespace tw {

/// Unless `type` says otherwise, an extract that is set up for incremental refreshes gets one.
Task<Plan> planAfterLoad(Site* site, QList<Record> tables, RefreshType type, bool withFlows, std::stop_token stop);

void addAfterLoadPremise(StepTypes& types);

} // namespace tw
