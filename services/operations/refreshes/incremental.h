#pragma once

#include "services/engine/change.h"
#include "services/engine/steprun.h"
#include "services/engine/steptypes.h"

// A full refresh of an incremental extract loses the rows that its database no longer has.
namespace tw {

/// From this version on, the call that refreshes an item can ask for an incremental refresh.
constexpr ApiVersion incrementalCallVersion{3, 25};

/// Server and Cloud spell the type differently.
bool isIncrementalTask(const Record& task);
/// There are some, and all of them are incremental.
bool areAllIncremental(const QList<Record>& tasks);
/// The ids of the items that have refresh tasks, all of them incremental.
QSet<QString> refreshedOnlyIncrementally(Database& database);
/// From the server.
Task<QList<Record>> readRefreshTasksOf(SharedReads* reads, ItemRef item);

Request refreshRequest(const ItemRef& item, bool isIncremental);
/// The call that refreshes the step's item and loses nothing, by its tasks on the server or, if it has none, by its
/// file. Throws if there is no such call, or that cannot be told.
Task<Request> harmlessRefresh(StepRun run);

/// For a full refresh that nobody asked for by name.
std::shared_ptr<Premise> notOnlyIncremental();
void addIncrementalPremise(StepTypes& types);

} // namespace tw
