#pragma once

#include "services/cache/database.h"
#include "services/engine/plan.h"

namespace tw {

/// Adds to each planned step what the cache can tell of names that are taken, rules overwritten, credentials dropped
/// and workbooks downstream.
void addWarnings(Database& database, QList<Step>& steps);

/// Whether the step gives a new owner to an item that can have connections.
bool changesOwner(const Step& step);

} // namespace tw
