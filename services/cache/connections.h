#pragma once

#include "services/cache/query.h"
#include "services/domain/login.h"

namespace tw {

/// Visits the cached connections that reach a database, of all items or of one. Of the computed columns they have only
/// what `ref` needs.
void forEachDatabaseConnection(Database& database, const std::function<void(const Record&)>& visit,
                               const ItemRef& onlyOf = {});

} // namespace tw
