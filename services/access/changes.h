#pragma once

#include "services/cache/database.h"

namespace tw {

/// Who has gained or lost the capability on what since that time, and what did it, for the items and users that existed
/// then and now. With a project, only what was or is in it. Incomplete if the history does not reach back that far.
Report accessChangesReport(Database& database, const QString& since, const QString& projectId,
                           const QString& capability);

} // namespace tw
