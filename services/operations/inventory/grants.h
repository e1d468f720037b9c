#pragma once

#include "services/operations/permissions/setrules.h"

// The rules that name a group or a group set. Tableau has no call for those, so all the site's rules are read.
namespace tw {

/// Into the cache, once for all steps of a run. Throws unless they could all be read.
Task<> readAllRulesOnce(StepRun run);
/// By the item that holds them. With `trustsCache`, the server is not asked.
Task<QList<SavedRules>> findGrants(StepRun run, QString granteeId, bool trustsCache);

} // namespace tw
