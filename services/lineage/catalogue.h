#pragma once

#include "services/cache/query.h"

namespace tw {

/// Saves the calculations that a query selects as one self-contained HTML page. Returns their number.
qint64 exportCatalogue(Database& database, const Query& query, const QString& path);

/// How a calculation is flagged, in sentences; empty if it is not.
QString flagsOf(const Record& calculation);

} // namespace tw
