#pragma once

#include "services/cache/store.h"
#include "services/domain/report.h"

// Lineage from the stream of files, for the items that the Metadata API says nothing about.
namespace tw {

/// Brings it in step with both streams. It takes time only for the items that have changed.
void updateFileLineage(Store& store);

/// A report with no rows, which says how far lineage can be trusted where it rests on files alone.
Report fileLineageReport(Database& database);
/// How many items have their lineage from their file.
qint64 itemsWithFileLineage(Database& database);

} // namespace tw
