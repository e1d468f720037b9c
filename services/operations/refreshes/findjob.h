#pragma once

#include "services/engine/steprun.h"

// Finds an item's job when Tableau has not returned its id. The list of jobs names no item, so the latest jobs are read
// one by one. The functions return an empty id if there is no such job.
namespace tw {

/// Tableau's error code for a refresh that is requested while another refresh of the same item has not ended.
constexpr int alreadyQueued = 409093;

Task<QList<Record>> readJobsSince(StepRun run, QDateTime since);
/// The item's job that has not ended yet.
Task<QString> findOpenJob(StepRun run, QString targetId);
/// The item's job that was created after `since`, that Tabwarden has not recorded, and that is not in `earlier`.
Task<QString> findNewJob(StepRun run, QString targetId, QDateTime since, QStringList earlier);

} // namespace tw
