#pragma once

#include "services/engine/steptypes.h"

// The step that changes an item's permission rules.
namespace tw {

/// An item's rules, read for the journal before a step destroyed them.
struct SavedRules {
    ItemRef item;
    QString name;
    Rules rules;
    /// The `digestOf` those that a lock put in their place.
    QString imposed;
    /// Where the item was: the project that it was in, and for a view its workbook.
    std::optional<QString> projectId;
    QString workbookId;

    void code(Codec& codec);
};

/// Sets and unsets some rules, and leaves the others. It is a conflict if one of those is not as in `current`.
Step setRulesStep(Database& database, const ItemRef& item, const QString& name, const Rules& current,
                  const Rules& change);
/// Replaces all the item's rules with its project's defaults.
Step resetRulesStep(Database& database, const Record& item, const Rules& current, const Rules& defaults);
/// Replaces the rules that a lock imposed with those that it overwrote, unless someone has changed them since.
Step restoreOverwrittenStep(const SavedRules& saved);
/// Gives an item that the plan has made again, or its view of the saved name, the rules that it had.
Step restoreOnRemadeStep(const ItemRef& remade, const QString& name, const SavedRules& saved,
                         bool hasVirtualDefaults = false);

/// One for each rule. An empty mode takes the rule away.
QList<CommandLine> commandsThatSet(const ItemRef& item, const Rules& change);

/// "Allow View to Analysts."
QString describeRules(Database& database, Kind kind, const Rules& change);
/// Takes out of such a step the rules that allow what is unwanted, given the id of their holder, and returns them.
Rules leaveOutAllows(Database& database, Step& step,
                     const std::function<bool(const QString&, const RuleKey&)>& isUnwanted);

void addRuleSteps(StepTypes& types);

} // namespace tw
