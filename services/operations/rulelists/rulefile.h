#pragma once

#include "services/operations/rulelists/listedits.h"

// A project tree's permission rules as a table of names, which can be kept in git and applied to any site that has
// those names.
namespace tw {

/// A row for each rule that can be edited in and below the project, in a fixed order, and a row with no user or group
/// for an empty list. A list that is not known is left out, and the report is then incomplete. The rules are read from
/// the server. Throws Fault::NotCurrent if the server cannot be asked.
Task<Report> readRulesAsRows(Site* site, QString projectId, std::stop_token stop);
/// The edits that give each list named in the file exactly the file's rules. Throws Fault::BadInput, naming the line.
QList<ListEdit> editsInRuleFile(Database& database, const QString& path);

} // namespace tw
