#pragma once

#include "services/operations/permissions/setrules.h"

// Reads the permission rules that a step is about to destroy, so that the plan history can keep them for an undo.
namespace tw {

/// The rules that a project lock will overwrite if the item is given these values, as the server has them now.
Task<QList<SavedRules>> readRulesAtRisk(StepRun run, Record item, Values after);

/// The steps that put overwritten rules back. Each needs step 0, which lifts the lock.
QList<Step> restoreOverwrittenSteps(Database& database, const QList<SavedRules>& overwritten);

} // namespace tw
