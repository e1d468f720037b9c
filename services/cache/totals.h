#pragma once

#include "services/cache/database.h"
#include "services/cache/status.h"
#include "services/domain/kind.h"
#include "services/domain/report.h"

#include <array>
#include <optional>

// Content counts and storage by project and by owner: now, and at the last sync of each month.
namespace tw {

inline const QStringList amountKeys{"workbooks", "datasources", "flows", "megabytes"};

struct Total {
    QString name;
    /// One amount for each of `amountKeys`. The size covers the items whose size Tableau gave, and is unknown if it
    /// gave none.
    std::array<std::optional<qint64>, 4> amounts{0, 0, 0, 0};
};

/// Totals by the id of the project or user. Content with no project or owner has the empty id.
QHash<QString, Total> currentTotals(Database& database, Kind by);
QHash<QString, Total> totalsOfMonth(Database& database, Kind by, const QString& month);
Coverage coverageOfContent(Database& database);
/// When a month's totals were saved. Empty if there are none for that month.
QString syncOfMonth(Database& database, const QString& month);

/// Saves the cache's current totals as those of the month in which it was synced. Does nothing while content is
/// incomplete, so that a failed sync never looks like a loss of content, and saves at most once an hour.
void keepMonthlyTotals(Database& database);
/// The months with saved totals before the month of the last sync, as YYYY-MM, the latest first.
QStringList earlierMonths(Database& database);
} // namespace tw
