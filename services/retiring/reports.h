#pragma once

#include "services/cache/database.h"

namespace tw {

/// A row for each workbook of the campaign `roundId` or, if that is empty, for the latest retirement of each workbook.
Report retirementsReport(Database& database, const QString& roundId = {});
/// A row for each campaign, the latest first, with its counts and its savings in storage and refreshes.
Report roundsReport(Database& database);

} // namespace tw
