#pragma once

#include "services/engine/steptypes.h"

// The descriptions of tables and columns, which are kept in Tableau Catalog.
namespace tw {

/// The step is a conflict if Tableau has another description than the cache.
Step describeAssetStep(const Record& asset, const QString& description);

void addAssetSteps(StepTypes& types);

} // namespace tw
