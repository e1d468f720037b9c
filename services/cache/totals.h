#pragma once

#include "services/cache/database.h"
#include "services/domain/kind.h"
#include "services/domain/report.h"

// Content and storage by project and by owner: as they are, and as each month left them.
namespace tw {

/// Makes the cache's totals those of the month in which it was synced. It does nothing while content is incomplete, so
/// that a failed sync never reads as a loss, nor twice within an hour.
void keepMonthlyTotals(Database& database);
/// The months on record before that of the last sync, as YYYY-MM, the latest first.
QStringList earlierMonths(Database& database);
/// A row for each project or user, with its change since the end of a month: by default the latest earlier one. Throws
/// Fault::BadInput for a month that is not on record.
Report totalsReport(Database& database, Kind by, const QString& month = {});

} // namespace tw
