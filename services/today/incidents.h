#pragma once

#include "services/cache/sitechange.h"
#include "services/today/concern.h"

// Sorting new rows of the history: what belongs together, what is our own doing, and what is a concern.

namespace tw {

struct SortedChanges {
    /// By the number of a change, that of the change which it only followed.
    QHash<qint64, qint64> leaders;
    /// By the number of a change, the plan that it is a later effect of.
    QHash<qint64, QString> plans;
    QList<Concern> concerns;
    /// How many changes by other people are in no concern.
    qint64 others = 0;
};

/// `accessMark` is the last entry of the access history from before these changes. A group is large from `largeGroup`
/// members on.
SortedChanges sortChanges(Database& database, const QList<SiteChange>& changes, qint64 accessMark, int largeGroup);

/// How many projects, workbooks, data sources and flows the user owns.
qint64 ownedCount(Database& database, const QString& userId);

} // namespace tw
