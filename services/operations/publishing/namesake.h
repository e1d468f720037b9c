#pragma once

#include "services/engine/steprun.h"

// Finds an item by its name and project, which is all that is known about an item while it is being published.
namespace tw {

/// The item of that kind and name in the project. Null if there is none.
Task<Record> readNamesake(Site* site, Kind kind, QString name, QString projectId, std::stop_token stop);
QString nameTaken(Kind kind, const QString& name);
/// Waits for the publish job, and then for Tableau's list to show the published item, which it returns.
Task<Record> awaitPublishJob(StepRun run, QString jobId, QString projectId, std::stop_token stop);

} // namespace tw
