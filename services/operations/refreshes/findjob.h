#pragma once

#include "services/engine/steprun.h"

// Finding an item's job where Tableau has not given its id. The list of jobs names no item, so the latest are asked for
// one by one. An id is empty if there is no such job.
namespace tw {

/// Tableau's code for a refresh that is asked for while another of the same item has not ended.
constexpr int alreadyQueued = 409093;

Task<QList<Record>> readJobsSince(StepRun run, QDateTime since);
/// One that has not ended.
Task<QString> findOpenJob(StepRun run, QString targetId);
/// One that was created since then, which Tabwarden does not know of and which is not among `earlier`.
Task<QString> findNewJob(StepRun run, QString targetId, QDateTime since, QStringList earlier);

} // namespace tw
