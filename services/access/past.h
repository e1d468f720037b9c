#pragma once

#include "services/access/model.h"

namespace tw {

/// Access as the cache had it at an earlier point.
struct PastAccess {
    /// Its users have the same indexes as in the model that it was made from.
    AccessModel model;
    /// The users and items that are in the model only because they have come since.
    QSet<QString> newcomers;
};

/// Undoes the entries of the access history after that one. Content and users that have gone since do not come back.
PastAccess accessAt(Database& database, const AccessModel& now, qint64 mark);

} // namespace tw
