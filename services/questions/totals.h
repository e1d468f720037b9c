#pragma once

#include "services/cache/totals.h"

namespace tw {

/// A row for each project or user, with its change since the end of `month`, which defaults to the latest earlier
/// month. Throws Fault::BadInput for a month whose totals were not saved.
Report totalsReport(Database& database, Kind by, const QString& month = {});

} // namespace tw
