#pragma once

#include "services/operations/permissions/setrules.h"

// Finds the permission rules that name a group or a group set. Tableau has no call that lists them, so all the site's
// permissions are read.
namespace tw {

/// Reads all the site's permissions into the cache, once for all steps of a run. Throws unless they could all be read.
Task<> readAllRulesOnce(StepRun run);
/// Returns the rules that name `granteeId`, grouped by the item that has them. With `trustsCache`, the server is not
/// asked.
Task<QList<SavedRules>> findGrants(StepRun run, QString granteeId, bool trustsCache);

} // namespace tw
