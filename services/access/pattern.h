#pragma once

#include "services/cache/query.h"
#include "services/domain/rules.h"

// A project as the pattern for another team's: which groups stand for each other, and how two such projects differ.
namespace tw {

/// By the id of a group in the pattern, the id of the group that takes its place.
using GroupSwaps = QHash<QString, QString>;

/// A group of the pattern, and the name of the group that takes its place.
struct GroupSwap {
    Record old;
    QString newName;
};

/// Parses texts such as "North=South", where OLD is a group's name or id. Throws Fault::BadInput.
QList<GroupSwap> parseGroupSwaps(Database& database, const QStringList& texts);
/// The rules, with each swapped group's given to the group that takes its place. Where two then meet, a denial wins.
Rules withGroupsSwapped(const Rules& rules, const GroupSwaps& swaps);

/// "North leads" becomes "South leads" if the project North is copied as South, and "Leads" becomes "South Leads".
QString proposedGroupName(const QString& group, const QString& pattern, const QString& copy);
/// The groups that the cached rules of the project and the projects below it name, by name.
QList<Record> groupsOfPattern(Database& database, const QString& projectId);

/// A row for each nested project, lock and rule in which `copy` differs from `pattern`. A group stands for another
/// if `swaps` says so, or if the copy has a rule for the group of its `proposedGroupName`.
Report compareProjects(Database& database, const Record& pattern, const Record& copy, const QList<GroupSwap>& swaps);

} // namespace tw
