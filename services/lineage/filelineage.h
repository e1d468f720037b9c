#pragma once

#include "services/cache/store.h"
#include "services/domain/report.h"

// Lineage that is derived from the site's files, for items that the Metadata API says nothing about.
namespace tw {

/// Brings this lineage up to date with the files and lineage streams. Only changed items are processed.
void updateFileLineage(Store& store);

/// A report with no rows, whose caveat says how far lineage can be trusted when it comes from files alone.
Report fileLineageReport(Database& database);
/// How many items have their lineage from their file.
qint64 itemsWithFileLineage(Database& database);

} // namespace tw
