#pragma once

#include "services/cache/database.h"
#include "services/cache/status.h"
#include "services/domain/kind.h"
#include "services/domain/report.h"

#include <array>
#include <optional>

// Content and storage by project and by owner: as they are, and as each month left them.
namespace tw {

inline const QStringList amountKeys{"workbooks", "datasources", "flows", "megabytes"};

struct Total {
    QString name;
    /// One for each of `amountKeys`. The size is of the items that Tableau gave one for, and unknown if that is none.
    std::array<std::optional<qint64>, 4> amounts{0, 0, 0, 0};
};

/// By the id of the project or user, which is empty for content that has none.
QHash<QString, Total> currentTotals(Database& database, Kind by);
QHash<QString, Total> totalsOfMonth(Database& database, Kind by, const QString& month);
Coverage coverageOfContent(Database& database);
/// When the totals of a month were taken. Empty if it is not on record.
QString syncOfMonth(Database& database, const QString& month);

/// Makes the cache's totals those of the month in which it was synced. It does nothing while content is incomplete, so
/// that a failed sync never reads as a loss, nor twice within an hour.
void keepMonthlyTotals(Database& database);
/// The months on record before that of the last sync, as YYYY-MM, the latest first.
QStringList earlierMonths(Database& database);
} // namespace tw
