#pragma once

#include "services/access/capabilities.h"
#include "services/audit/policy.h"
#include "services/cache/database.h"

namespace tw {

struct Prices {
    /// The price of one seat, by licence.
    QMap<QString, double> ofSeat;
    /// As the person writes it, such as "EUR". It may be empty.
    QString currency;
    /// "month", "year" or empty.
    QString period;

    /// Such as "1,200.00 EUR a month".
    QString inWords(double amount) const;
};

/// Parses texts such as "Creator=75". Throws Fault::BadInput.
Prices parsePrices(const QStringList& texts, const QString& currency = {}, const QString& period = {});

/// A row for each licence: seats against the site's cap, how many are inactive, and what those cost.
Report licencesReport(Database& database, const Policy& policy, const Prices& prices);
/// A row for each person whose seat could be freed or made cheaper: inactive users, and users who can publish but own
/// nothing.
Report reclaimableReport(Database& database, const Policy& policy, const Prices& prices);
/// A row for each person whose licence has been downgraded or removed since that time, whoever changed it.
Report freedReport(Database& database, const QString& since, const Prices& prices);

} // namespace tw
