#pragma once

#include "services/cache/database.h"
#include "services/plans/plan.h"

namespace tw {

/// Adds to a plan what the cache can tell of its effects: access gained and lost, rules overwritten, names that are
/// taken, credentials dropped, and workbooks downstream. Slow, so for the cache's pool.
Plan foresee(Database& database, Plan plan);
/// "Ada Byron, Grace Hopper and 12 more".
QString namesOfUsers(Database& database, const Plan& plan, const QStringList& ids, qsizetype most);

} // namespace tw
