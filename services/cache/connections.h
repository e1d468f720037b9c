#pragma once

#include "services/cache/query.h"
#include "services/domain/login.h"

namespace tw {

/// Visits the cached connections, for all items or only for `onlyOf`. Computed columns are null, except those that
/// `Record::ref` needs.
void forEachConnection(Database& database, const std::function<void(const Record&)>& visit, const ItemRef& onlyOf = {});
/// Like `forEachConnection`, for those that reach a database.
void forEachDatabaseConnection(Database& database, const std::function<void(const Record&)>& visit,
                               const ItemRef& onlyOf = {});

/// Whether the item's connections have ever been read.
bool knowsConnectionsOf(Database& database, const ItemRef& item);

/// The items that have a connection whose host and account can be edited in Tableau. Any other item can get such a
/// connection only by being published again.
QList<ItemRef> itemsWithEditableConnections(Database& database);

} // namespace tw
