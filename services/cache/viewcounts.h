#pragma once

#include "services/cache/database.h"

// On a site with no usage statistics, a workbook was used if the counts of its views have grown between two syncs.
namespace tw {

struct ViewCountHistory {
    /// The time of the sync that first saw the workbook's present count.
    QString sameSince;
    /// True if an earlier sync saw a different count.
    bool hasChanged = false;
    QString readAt;
};

/// Saves the view counts; call it after all views have been read. Does nothing on a site that has usage statistics.
void keepViewCounts(Database& database);
/// The histories by workbook id. Empty on a site that has usage statistics.
QHash<QString, ViewCountHistory> viewCountHistories(Database& database);

} // namespace tw
