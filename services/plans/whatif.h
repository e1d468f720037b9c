#pragma once

#include "services/access/model.h"
#include "services/plans/plan.h"

namespace tw {

bool canChangeAccess(const Step& step);
/// Fills in who gains and loses by each step that is still to run, given those before it, and by the plan as a whole.
void addAccessChanges(const AccessModel& model, Plan& plan);

} // namespace tw
