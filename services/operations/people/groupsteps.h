#pragma once

#include "services/engine/steptypes.h"
#include "services/operations/permissions/setrules.h"

namespace tw {

/// With `formerId`, it stands in for that deleted group.
Step createGroupStep(const QString& name, const QString& formerId = {});
Step deleteGroupStep(const ItemRef& group, const QString& name);
Step memberStep(const ItemRef& user, const QString& userName, const MembershipEdit& edit, const QString& groupName);
/// The rules in the cache that name the group or group set, by the item that holds them.
QList<SavedRules> grantsOf(Database& database, const QString& granteeId);

void addGroupSteps(StepTypes& types);

} // namespace tw
