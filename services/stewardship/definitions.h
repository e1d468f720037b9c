#pragma once

#include "services/cache/database.h"

namespace tw {

/// One row for each name of a calculation and each different formula under it. The names with most formulas come first.
/// With `search`, only the names that contain that text, or that have a formula which does.
Report definitionsReport(Database& database, const QString& search);

} // namespace tw
