#pragma once

#include "services/engine/steprun.h"

// Finding an item by its name in a project, which is all that is known of one that is being published.
namespace tw {

/// The item of that kind and name in the project. Null if there is none.
Task<Record> readNamesake(Site* site, Kind kind, QString name, QString projectId, std::stop_token stop);
QString nameTaken(Kind kind, const QString& name);
/// Waits for the job, and then for the list to show what it published.
Task<Record> awaitPublishJob(StepRun run, QString jobId, QString projectId, std::stop_token stop);

} // namespace tw
