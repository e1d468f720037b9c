#pragma once

// A full refresh of an incremental extract loses the rows that its database no longer has.

#include "services/engine/steprun.h"

namespace tw {

/// The ids of the items that have refresh tasks, all of them incremental.
QSet<QString> refreshedOnlyIncrementally(Database& database);
/// The call that refreshes the step's item and loses nothing, by its tasks on the server or, if it has none, by its
/// file. Throws if there is no such call, or that cannot be told.
Task<Request> harmlessRefresh(StepRun run);

} // namespace tw
