#pragma once

#include "services/cache/sitechange.h"
#include "services/today/concern.h"

// Changes that let All Users, Guest or a large group view or download what they could not.

namespace tw {

/// One concern for each item whose permissions, move or lock did that for a group of at least `leastMembers`.
/// `accessMark` is the last entry of the access history from before these changes.
QList<Concern> findOpenings(Database& database, const QList<SiteChange>& changes, qint64 accessMark, int leastMembers);
/// The keys of those concerns whose group no longer has any of what it gained.
QSet<QString> closedOpenings(Database& database, const QList<Concern>& concerns);

} // namespace tw
