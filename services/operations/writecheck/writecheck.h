#pragma once

#include "services/domain/report.h"
#include "services/site/site.h"

namespace tw {

/// What `tryWrites` does, for the person who is to agree to it.
QString describeWriteCheck();

/// Makes a project, a group, two data sources and a workbook of its own, tries each kind of write and its undo on those
/// alone, and deletes them. It first deletes what a run that was killed has left. Give it a site with an empty cache,
/// so that none of this is in the real journal. Its rows are like those of `examineSite`, and hold no names or secrets.
Task<Report> tryWrites(Site* site, std::stop_token stop);

} // namespace tw
