#pragma once

#include "services/cache/query.h"
#include "services/domain/login.h"

namespace tw {

/// Visits the cached connections to databases, for all items or only for `onlyOf`. Computed columns are null, except
/// those that `Record::ref` needs.
void forEachDatabaseConnection(Database& database, const std::function<void(const Record&)>& visit,
                               const ItemRef& onlyOf = {});

} // namespace tw
