#pragma once

#include "services/cache/database.h"
#include "services/domain/report.h"
#include "services/engine/plan.h"

namespace tw {

/// Who gains, or loses, which capabilities on which items through a previewed plan. There is one row for each person
/// and each set of capabilities. `which` is `AccessChange::gained` or `AccessChange::lost`.
Table whoAndWhat(Database& database, const Plan& plan, QList<AccessChange::Tally> AccessChange::* which);

} // namespace tw
