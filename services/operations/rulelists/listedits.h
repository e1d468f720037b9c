#pragma once

#include "services/access/ruledraft.h"
#include "services/engine/plan.h"
#include "services/site/site.h"

namespace tw {

/// The change to make to one list of permission rules.
struct ListEdit {
    ItemRef item;
    QString scope;
    /// Returns the wanted rules, given the list as the server has it. Both are in `scope`.
    std::function<Rules(const Rules&)> wanted;
    Premises premises;
    /// The names that a file used for users and groups, by id. Each that gets a rule must still have that name.
    QHash<QString, QString> granteeNames;
};

/// Reads the lists from the server, since a sync can miss a changed rule for a day, and makes a step for each list that
/// differs from what is wanted. A list that cannot be read is named in the notes, and sets `Plan::fallsShort`. Throws
/// Fault::BadInput for a list that a project lock or a workbook's tabs govern.
Task<Plan> planListEdits(Site* site, QString title, QList<ListEdit> edits, std::stop_token stop);
/// The draft's edits. They cover only the cells that were edited, or set by a template or a copy, so that other
/// people's changes to the other cells are kept.
QList<ListEdit> editsOf(const RuleDraft& draft);
/// The commands that make the draft's edits.
QList<CommandLine> commandsOf(const RuleDraft& draft);

} // namespace tw
