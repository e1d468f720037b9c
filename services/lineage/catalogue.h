#pragma once

#include "services/cache/query.h"

namespace tw {

/// Saves the calculations that a query selects as one self-contained HTML page. Returns their number.
qint64 exportCatalogue(Database& database, const Query& query, const QString& path);

} // namespace tw
