#pragma once

#include "services/cache/totals.h"

namespace tw {

/// A row for each project or user, with its change since the end of a month: by default the latest earlier one. Throws
/// Fault::BadInput for a month that is not on record.
Report totalsReport(Database& database, Kind by, const QString& month = {});

} // namespace tw
