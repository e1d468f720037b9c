#pragma once

#include "services/cache/database.h"
#include "services/engine/plan.h"

namespace tw {

/// Adds to a plan what the cache can tell of its effects: access gained and lost, rules overwritten, names that are
/// taken, credentials dropped, and workbooks downstream. A step is then a conflict if the server shows that more people
/// would gain than this says. Slow, so for the cache's pool.
Plan previewPlan(Database& database, Plan plan);
/// Of users in the cache, and of those that the plan creates.
QStringList namesOfUsers(Database& database, const Plan& plan, const QStringList& ids);

/// The commands that make the same steps, without --yes. Throws Fault::BadInput if there are none.
QList<CommandLine> commandsFor(Database& database, const Plan& plan);
/// The same, from the steps alone.
QList<CommandLine> commandsOfSteps(const QList<Step>& steps);

} // namespace tw
