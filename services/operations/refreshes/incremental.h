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
/// Whether there is at least one task, and all the tasks are incremental.
bool areAllIncremental(const QList<Record>& tasks);
/// The ids of the items that have refresh tasks, all of them incremental.
QSet<QString> refreshedOnlyIncrementally(Database& database);
/// Reads the item's refresh tasks from the server.
Task<QList<Record>> readRefreshTasksOf(SharedReads* reads, ItemRef item);

Request refreshRequest(const ItemRef& item, bool isIncremental);
/// The request that refreshes the step's item without losing rows. It is chosen by the item's tasks on the server or,
/// if it has none, by its file. Throws if there is no such request, or if the tasks or the file cannot be read.
Task<Request> harmlessRefresh(StepRun run);

/// Checks that the item's tasks are not all incremental. For a full refresh that the user did not explicitly ask for.
std::shared_ptr<Premise> notOnlyIncremental();
void addIncrementalPremise(StepTypes& types);

} // namespace tw
