#pragma once

#include "services/engine/steptypes.h"
#include "services/operations/membership/membership.h"

namespace tw {

/// With `formerId`, a deleted group's id or a placeholder, an existing group of the same name is a conflict.
Step createGroupStep(const QString& name, const QString& formerId = {});
Step deleteGroupStep(const ItemRef& group, const QString& name, bool trustsCachedRules = false);
bool isFromDirectory(const Record& group);

void addGroupSteps(StepTypes& types);

} // namespace tw
