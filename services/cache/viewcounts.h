#pragma once

#include "services/cache/database.h"

// On a site with no usage statistics, a workbook was used if the counts of its views have grown between two syncs.
namespace tw {

struct ViewCountHistory {
    /// The sync that first saw its present count.
    QString sameSince;
    /// An earlier sync saw another.
    bool hasChanged = false;
    QString readAt;
};

/// After all views have been read. Does nothing on a site that has usage.
void keepViewCounts(Database& database);
/// By workbook. None on a site that has usage.
QHash<QString, ViewCountHistory> viewCountHistories(Database& database);

} // namespace tw
