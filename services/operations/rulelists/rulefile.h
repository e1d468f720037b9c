#pragma once

#include "services/operations/rulelists/listedits.h"

// A project tree's rules as a table of names, which can live in git and fits any site that has those names.
namespace tw {

/// A row for each rule that can be edited in and below the project, in a fixed order, and one with no grantee for an
/// empty list. A list that is not known is left out, and the report is then incomplete.
/// They are read from the server. Throws Fault::NotCurrent if it cannot be asked.
Task<Report> readRulesAsRows(Site* site, QString projectId, std::stop_token stop);
/// What makes each list that the file names have exactly the file's rules. Throws Fault::BadInput, naming the line.
QList<ListEdit> editsInRuleFile(Database& database, const QString& path);

} // namespace tw
