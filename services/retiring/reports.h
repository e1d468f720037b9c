#pragma once

#include "services/cache/database.h"

namespace tw {

/// A row for each workbook of that round; with none, for the latest retirement of each workbook.
Report retirementsReport(Database& database, const QString& roundId = {});
/// A row for each round, the latest first, with its counts and what it has saved.
Report roundsReport(Database& database);

} // namespace tw
