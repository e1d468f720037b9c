#pragma once

// What the site's data means: its published fields, and the tables and columns behind them.

#include "services/cache/database.h"
#include "services/stewardship/classes.h"

namespace tw {

/// One row for each field of the published data sources with these LUIDs or, with none, of them all.
Report dictionaryReport(Database& database, const SensitiveClasses& classes, const QStringList& sourceIds,
                        bool certifiedOnly);

/// One row for each table and column, with its description, labels and use. Those with no description come first, the
/// most used at the top.
Report coverageReport(Database& database);

} // namespace tw
