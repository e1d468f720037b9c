#pragma once

#include "services/cache/database.h"

namespace tw {

/// Groups of data sources, and of workbooks, that read the same tables and have nearly the same fields or sheets. Each
/// group starts with the item to keep, and every other item of the group is like that one.
Report duplicatesReport(Database& database);

/// The published data sources that could replace this one, the best fitting first.
Report replacementsReport(Database& database, const QString& sourceId);

} // namespace tw
