#pragma once

#include "services/engine/plan.h"
#include "services/engine/steptypes.h"

namespace tw {

/// A step that refreshes the item, and succeeds only if the refresh does. Tableau has no other way to test credentials.
Step trialRefreshStep(const Record& item);

void addTrialStep(StepTypes& types);

} // namespace tw
