#pragma once

#include "services/cache/audience.h"

namespace tw {

/// A row for each person who uses the workbook or view.
Report audienceReport(Database& database, const QString& itemId, int days = usualAudienceDays);
/// Adds the counts of viewers, subscribers and alert recipients to the rows that are workbooks or views. A count that
/// is not known is null.
Report withAudience(Database& database, Report report);

} // namespace tw
