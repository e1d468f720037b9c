#pragma once

#include "services/engine/plan.h"

namespace tw {

class Database;

/// Takes a plan that restores what the plan `savingPlanId` saved, and leaves out the rules that were revoked by a
/// review closed since that plan began. Undoing a review's own closing still restores the rules that it revoked.
Plan withoutRevokedRules(Database& database, Plan plan, const QString& savingPlanId);

} // namespace tw
