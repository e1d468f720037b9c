#pragma once

#include "services/engine/steptypes.h"

// The steps that put a user in a group, and a group in a group set.
namespace tw {

Step memberStep(const ItemRef& user, const QString& userName, const MembershipEdit& edit, const QString& groupName);
/// Returns the step that adds one group to the set, whatever other groups the set has.
Step joinGroupSetStep(const ItemRef& set, const QString& setName, const QString& groupId, const QString& groupName);

void addMembershipSteps(StepTypes& types);

} // namespace tw
