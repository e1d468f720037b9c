#pragma once

#include "services/cache/database.h"
#include "services/engine/steptypes.h"

namespace tw {

struct UndoWish {
    QString planId;
    /// If not empty, only the steps about the items with these ids or names are undone.
    QStringList only;
    /// How long to wait for Tableau to show the result of a write.
    Milliseconds patience{listLagMilliseconds};
    /// If not empty, only the steps with these numbers are undone, besides those of `only`. The first step is 1.
    QStringList steps;
};

/// Returns a new plan that reverses the steps of a journalled plan, last first. Waits for any running plan, and asks
/// the server what became of the steps that were interrupted. The notes name what cannot be undone.
Task<Plan> planUndo(Site* site, const StepTypes* types, UndoWish wish, std::stop_token stop);
/// Plans the undo from the journal alone, without asking the server.
Plan planUndo(Database& database, const StepTypes& types, const QString& planId);
/// Loads a journalled plan so that it can be applied again. Throws Fault::BadInput if it was undone.
Task<Plan> planResume(Site* site, const StepTypes* types, QString planId, std::stop_token stop);
/// The id of the latest plan that made a reversible change, is not itself an undo, and has not yet been undone
/// completely and successfully. Empty if there is none.
QString latestUndoablePlan(Database& database, const StepTypes& types);

} // namespace tw
