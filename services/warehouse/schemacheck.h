#pragma once

#include "services/cache/database.h"
#include "services/warehouse/changes.h"

namespace tw {

/// One row for each change and each data source, flow, workbook or Pulse metric that it reaches. The rows whose column
/// `breaks` is true are the findings. The report is incomplete wherever a change cannot be shown to be harmless.
Report schemaCheckReport(Database& database, const WarehouseChanges& changes);

/// "Drop the column cost of erp.public.orders", for a row of that report. `quote` is applied to each name.
QString describeChangeAt(const Table& rows, qsizetype row, QString (*quote)(const QString&));

} // namespace tw
