#pragma once

#include "services/access/model.h"

// A rule list is an item's own rules, or a project's defaults for one kind.
namespace tw {

struct RuleList {
    const AccessModel::Item* item = nullptr;
    QString scope;
    /// The rules of that scope, without those that Tableau derives itself. Nothing if they have not been read.
    std::optional<Rules> rules;
};

QStringList scopesOf(Kind holder);
/// How a scope is written in files: "own", or the kind of item that it holds defaults for.
QString scopeWord(const QString& scope);
/// Returns only the rules that are in that scope and can be set.
Rules settableIn(const Rules& rules, const QString& scope);

/// The rule lists in and below the project that are not governed by a locked project or a tabbed workbook, sorted by
/// path. An empty id stands for all projects.
QList<RuleList> editableLists(const AccessModel& model, const QString& projectId);
/// Why the item's rules cannot be edited. Empty if they can.
QString whyNotEditable(const AccessModel& model, const AccessModel::Item& item);
/// The users that a user, group or group set stands for. Nothing if some members are not known.
std::optional<UserSet> peopleOf(const AccessModel& model, const QString& granteeId);

} // namespace tw
