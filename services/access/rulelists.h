#pragma once

#include "services/access/model.h"

// A rule list is an item's own rules, or a project's defaults for one kind.
namespace tw {

struct RuleList {
    const AccessModel::Item* item = nullptr;
    QString scope;
    /// With that scope, and without what Tableau works out itself. Nothing if they have not been read.
    std::optional<Rules> rules;
};

QStringList scopesOf(Kind holder);
/// As files spell a scope: "own", or the kind that it is a default for.
QString scopeWord(const QString& scope);
/// Those of the rules that have the scope and can be set.
Rules settableIn(const Rules& rules, const QString& scope);

/// Those in and below the project that no lock and no tabs govern, by path.
QList<RuleList> editableLists(const AccessModel& model, const QString& projectId);
/// Why the item's rules cannot be edited. Empty if they can.
QString whyNotEditable(const AccessModel& model, const AccessModel::Item& item);
/// Those that belong to a grantee. Nothing if some are not known.
std::optional<UserSet> peopleOf(const AccessModel& model, const QString& granteeId);

} // namespace tw
