#pragma once

#include "services/engine/plan.h"
#include "services/engine/steptypes.h"
#include "services/site/site.h"

// Tableau drops an item's embedded credentials when its owner changes, and nobody can read them back.

namespace tw {

/// Reads the connections of the items whose owner the plan changes, so that the preview names all the credentials that
/// are dropped. Each of those steps gets the premise that it drops no others.
Task<Plan> withCredentialsChecked(Site* site, Plan plan, std::stop_token stop);

void addOwnerChangePremise(StepTypes& types);

} // namespace tw
