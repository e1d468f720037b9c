#pragma once

#include "services/cache/sitechange.h"
#include "services/today/concern.h"

// Changes that let All Users, Guest or a large group view or download what they could not.

namespace tw {

/// One concern for each item and group: the item's permissions, move or lock did that, and the group has at least
/// `leastMembers`. `accessMark` is the last entry of the access history from before these changes.
QList<Concern> findOpenings(Database& database, const QList<SiteChange>& changes, qint64 accessMark, int leastMembers);

enum class Openness { Closed, Unknown, Open };
/// By the key of each concern, whether its group still has any of what it gained.
QHash<QString, Openness> opennessOf(Database& database, const QList<Concern>& concerns);

} // namespace tw
