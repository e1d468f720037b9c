#pragma once

#include "services/engine/plan.h"
#include "services/engine/steptypes.h"

namespace tw {

/// Refreshes the item, and goes well only if that refresh does. Tableau has no other way to test a login.
Step trialRefreshStep(const Record& item);

void addTrialStep(StepTypes& types);

} // namespace tw
