#pragma once

#include "services/domain/report.h"
#include "services/site/site.h"

namespace tw {

/// Describes what `tryWrites` does, for the user who must agree to it.
QString describeWriteCheck();

/// Creates a project, a group, two data sources and a workbook of its own, tries each kind of write and its undo on
/// those alone, and deletes them. It first deletes anything that a killed run has left. Give it a site with an empty
/// cache, so that none of this enters the real plan history. The report's rows are like those of `examineSite`, and
/// hold no names or secrets.
Task<Report> tryWrites(Site* site, std::stop_token stop);

} // namespace tw
