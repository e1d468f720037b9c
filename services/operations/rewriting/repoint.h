#pragma once

#include "services/cache/database.h"
#include "services/domain/report.h"
#include "services/engine/plan.h"

namespace tw {

/// Whether each of these workbooks is ready or blocked in a `repoint` plan. A workbook with no step does not read the
/// old data source.
Report repointReport(Database& database, const Plan& plan, const QStringList& workbookIds, const QString& oldName);

} // namespace tw
