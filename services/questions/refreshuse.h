#pragma once

#include "services/audit/policy.h"
#include "services/cache/database.h"

// When refreshes run, and whether they are worth it.

namespace tw {

struct RefreshLoad {
    /// For each hour of the week from Monday midnight, a task's id for each of its runs in that hour.
    QList<QStringList> hours = QList<QStringList>(7LL * 24);
    /// The site's time zone if Tableau reports one, otherwise this machine's.
    QString timeZone;
    /// The number of tasks that are not in `hours`, because they are monthly or Tableau does not give their times.
    qint64 leftOut = 0;
};

RefreshLoad refreshLoad(Database& database);
/// A row for each hour of the week in which refreshes start, the busiest first.
Report loadReport(Database& database);
/// What the audit `unused-refreshes` finds, the most often refreshed first.
Report unopenedRefreshesReport(Database& database, const Policy& policy);
/// Extracts that were used within 30 days and have not changed for 7, the most viewed first.
Report outdatedExtractsReport(Database& database);

} // namespace tw
