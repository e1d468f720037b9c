#pragma once

#include "services/cache/database.h"

namespace tw {

/// A row for each set of database credentials (host, port and account), those with failing refreshes first. `item_ids`
/// lists the items that depend on it.
Report loginsReport(Database& database);

} // namespace tw
