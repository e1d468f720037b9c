#pragma once

#include "services/operations/permissions/setrules.h"

// Reading, for the journal, the rules that a step is about to destroy.
namespace tw {

/// Those that a lock will overwrite if the item is given these values, as the server has them now.
Task<QList<SavedRules>> readRulesAtRisk(StepRun run, Record item, Values after);
/// Those of the item and, where tabs are hidden, of its views.
Task<QList<SavedRules>> readRulesWithViews(StepRun run, Record item);

/// The steps that put overwritten rules back. Each needs step 0, which lifts the lock.
QList<Step> restoreOverwrittenSteps(Database& database, const QList<SavedRules>& overwritten);

} // namespace tw
