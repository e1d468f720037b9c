#pragma once

#include "services/access/capabilities.h"
#include "services/audit/policy.h"
#include "services/cache/database.h"

namespace tw {

/// The price of one seat, by licence.
using Prices = QMap<QString, double>;

/// Parses texts such as "Creator=75". Throws Fault::BadInput.
Prices parsePrices(const QStringList& texts);

/// A row for each licence: seats against the site's cap, how many are inactive, and what those cost.
Report licencesReport(Database& database, const Policy& policy, const Prices& prices);
/// A row for each person whose seat could be freed or made cheaper: inactive users, and users who can publish but own
/// nothing.
Report reclaimableReport(Database& database, const Policy& policy, const Prices& prices);
/// A row for each person whose licence has been downgraded or removed since that time, whoever changed it.
Report freedReport(Database& database, const QString& since, const Prices& prices);

} // namespace tw
