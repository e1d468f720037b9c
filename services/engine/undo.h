#pragma once

#include "services/cache/database.h"
#include "services/engine/steptypes.h"

namespace tw {

struct UndoWish {
    QString planId;
    /// If not empty, just the steps about the items that have these ids or names.
    QStringList only;
    /// How long a write may take to show.
    Milliseconds patience{listLagMilliseconds};
};

/// A new plan that takes back, last first, what a journalled plan did. It waits for a plan that is running, and asks
/// the server what became of the steps that were stopped on their way. What nothing can take back is in its notes.
Task<Plan> planUndo(Site* site, const StepTypes* types, UndoWish wish, std::stop_token stop);
/// The same as far as the journal alone can tell.
Plan planUndo(Database& database, const StepTypes& types, const QString& planId, const QStringList& only = {});
/// A journalled plan, to be applied again. Throws Fault::BadInput if it was undone.
Task<Plan> planResume(Site* site, const StepTypes* types, QString planId, std::stop_token stop);
/// The latest plan that changed something which can be taken back, is no undo, and has not all been undone without a
/// fault; empty if there is none.
QString latestUndoablePlan(Database& database, const StepTypes& types);

} // namespace tw
