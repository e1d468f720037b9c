#pragma once

#include "services/cache/database.h"
#include "services/engine/steptypes.h"

namespace tw {

/// A new plan that takes back, last first, what a journalled plan did or may have done. What nothing can take back is
/// in its notes.
Plan planUndo(Database& database, const StepTypes& types, const QString& planId);
/// The latest plan that changed something which can be taken back, is no undo, and has not been undone without a fault;
/// empty if there is none.
QString latestUndoablePlan(Database& database, const StepTypes& types);

} // namespace tw
