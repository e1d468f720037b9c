#pragma once

#include "services/engine/plan.h"

namespace tw {

class Database;

/// For a plan that puts back what an earlier one saved: without the rules that a review has revoked and closed on since
/// that plan began. The undo of a review's own closing keeps them.
Plan withoutRevokedRules(Database& database, Plan plan, const QString& savingPlanId);

} // namespace tw
