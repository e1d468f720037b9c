#pragma once

#include "services/cache/database.h"
#include "services/domain/report.h"
#include "services/engine/plan.h"

namespace tw {

/// How each of these workbooks fares in a plan of `repoint`. One that has no step does not read the old source.
Report repointReport(Database& database, const Plan& plan, const QStringList& workbookIds, const QString& oldName);

} // namespace tw
