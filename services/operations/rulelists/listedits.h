#pragma once

#include "services/access/ruledraft.h"
#include "services/engine/plan.h"
#include "services/site/site.h"

namespace tw {

/// What is to become of one rule list.
struct ListEdit {
    ItemRef item;
    QString scope;
    /// From the list as the server has it. Both have that scope.
    std::function<Rules(const Rules&)> wanted;
    Premises premises;
    /// By their ids, the names by which a file gave the grantees. Each that gets a rule must still have its name.
    QHash<QString, QString> granteeNames;
};

/// Reads the lists from the server, since a sync can miss a changed rule for a day, and makes a step for each that
/// differs from what is wanted. One that cannot be read is in the notes, and the plan then falls short. One that a lock
/// or tabs govern is Fault::BadInput.
Task<Plan> planListEdits(Site* site, QString title, QList<ListEdit> edits, std::stop_token stop);
/// Only the cells that were edited, so that what somebody else has changed in the others stays.
QList<ListEdit> editsOf(const RuleDraft& draft);
/// The commands that make those edits.
QList<CommandLine> commandsOf(const RuleDraft& draft);

} // namespace tw
