#pragma once

#include "services/cache/database.h"

namespace tw {

/// A row for each host, port and account, the failing first. `item_ids` has what depends on it.
Report loginsReport(Database& database);

} // namespace tw
