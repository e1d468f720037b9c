#pragma once

#include "services/access/rulewords.h"
#include "services/engine/steptypes.h"

// The step that changes an item's permission rules.
namespace tw {

/// An item's rules, saved in the plan history before a step destroyed them.
struct SavedRules {
    ItemRef item;
    QString name;
    Rules rules;
    /// The `digestOf` the rules that a project lock put in their place.
    QString imposed;
    /// Where the item was: the project that it was in, and for a view its workbook.
    std::optional<QString> projectId;
    QString workbookId;
    /// A project's `rules` include its defaults for virtual connections.
    bool hasVirtualDefaults = false;

    void code(Codec& codec);
};

/// Sets and unsets some rules, and leaves the others. The step is a conflict if a rule that it would change no longer
/// matches `current`.
Step setRulesStep(Database& database, const ItemRef& item, const QString& name, const Rules& current,
                  const Rules& change);
/// Replaces all the item's rules with its project's defaults.
Step resetRulesStep(Database& database, const Record& item, const Rules& current, const Rules& defaults);
/// Replaces the rules that a lock imposed with those that it overwrote, unless someone has changed them since.
Step restoreOverwrittenStep(const SavedRules& saved);
/// Restores the saved rules on an item that the plan has recreated or, if they are a view's, on its view of that name.
Step restoreOnRemadeStep(const ItemRef& remade, const QString& name, const SavedRules& saved,
                         bool hasVirtualDefaults = false);

/// Gives a project that the plan creates exactly these rules and defaults.
Step rulesOfNewProjectStep(Database& database, const ItemRef& project, const QString& name, const Rules& rules,
                           const GranteeLabels& newGroups);
/// One command for each rule. An empty mode removes the rule.
QList<CommandLine> commandsThatSet(const ItemRef& item, const Rules& change);

/// Removes from a permissions step the Allow rules for which `isUnwanted` is true, and returns them. `isUnwanted` is
/// given the id of the item that holds the rule.
Rules leaveOutAllows(Database& database, Step& step,
                     const std::function<bool(const QString&, const RuleKey&)>& isUnwanted);

void addRuleSteps(StepTypes& types);

} // namespace tw
