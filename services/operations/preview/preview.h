#pragma once

#include "services/cache/database.h"
#include "services/engine/plan.h"

namespace tw {

/// Adds to a plan what the cache can tell about its effects: access gained and lost, rules overwritten, names that are
/// taken, credentials dropped, and workbooks downstream. When applied, a step is a conflict if the server shows that
/// more people would gain access than this preview says. It is slow, so run it on the cache's thread pool.
Plan previewPlan(Database& database, Plan plan);
/// Finds the names of users in the cache, and of users that the plan creates.
QStringList namesOfUsers(Database& database, const Plan& plan, const QStringList& ids);

/// The commands that make the same steps, without --yes. Throws Fault::BadInput if there are none.
QList<CommandLine> commandsFor(Database& database, const Plan& plan);
/// Like `commandsFor`, but worked out from the steps alone.
QList<CommandLine> commandsOfSteps(const QList<Step>& steps);

} // namespace tw
