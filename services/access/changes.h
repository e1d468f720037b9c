#pragma once

#include "services/cache/database.h"

namespace tw {

/// Reports who has gained or lost the capability on which item since that time, and why. It covers the items and users
/// that existed both then and now. With a project, it covers only items that were or are in it. The report is
/// incomplete if the access history does not reach back that far.
Report accessChangesReport(Database& database, const QString& since, const QString& projectId,
                           const QString& capability);

} // namespace tw
