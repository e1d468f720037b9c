#pragma once

#include "services/engine/plan.h"
#include "services/engine/steptypes.h"

namespace tw {

/// Returns the step that changes an alert's owner. Tableau requires the owner to be a recipient, so the step adds them
/// if needed, and an undo removes them again.
Step alertOwnerStep(Database& database, const Record& alert, const QString& ownerId);

void addAlertOwnerStep(StepTypes& types);

} // namespace tw
