#pragma once

#include "services/access/model.h"

namespace tw {

/// Access as the cache had it at an earlier point.
struct PastAccess {
    /// Its users have the same indexes as in the current model that it was derived from.
    AccessModel model;
    /// The ids of users and items that are in the model but did not exist yet at that point.
    QSet<QString> newcomers;
};

/// Rewinds `now` by undoing the entries of the access history after `mark`. Content and users that were deleted since
/// then are not restored.
PastAccess accessAt(Database& database, const AccessModel& now, qint64 mark);

} // namespace tw
