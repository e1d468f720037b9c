#pragma once

#include "services/access/capabilities.h"
#include "services/audit/policy.h"
#include "services/cache/database.h"

namespace tw {

/// Of one seat, by licence.
using Prices = QMap<QString, double>;

/// From texts such as "Creator=75". Throws Fault::BadInput.
Prices parsePrices(const QStringList& texts);

/// A row for each licence: seats against the site's cap, how many are inactive, and what those cost.
Report licencesReport(Database& database, const Policy& policy, const Prices& prices);
/// A row for each person whose seat could be freed or made cheaper: the inactive, and authors who own nothing.
Report reclaimableReport(Database& database, const Policy& policy, const Prices& prices);
/// A row for each person whose seat is smaller than at that time, or gone, whoever changed it.
Report freedReport(Database& database, const QString& since, const Prices& prices);

} // namespace tw
