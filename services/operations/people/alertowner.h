#pragma once

#include "services/engine/plan.h"
#include "services/engine/steptypes.h"

namespace tw {

/// Tableau wants the owner of an alert to be among its recipients, so this adds them, and an undo takes them off again.
Step alertOwnerStep(Database& database, const Record& alert, const QString& ownerId);

void addAlertOwnerStep(StepTypes& types);

} // namespace tw
