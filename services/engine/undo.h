#pragma once

#include "services/cache/database.h"
#include "services/engine/steptypes.h"

namespace tw {

/// A new plan that takes back, last first, what a journalled plan did or may have done. What nothing can take back is
/// in its notes. With `only`, just the steps about the items that have those ids or names.
Plan planUndo(Database& database, const StepTypes& types, const QString& planId, const QStringList& only = {});
/// The latest plan that changed something which can be taken back, is no undo, and has not all been undone without a
/// fault; empty if there is none.
QString latestUndoablePlan(Database& database, const StepTypes& types);

} // namespace tw
