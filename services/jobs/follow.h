#pragma once

#include "services/jobs/job.h"
#include "services/site/site.h"

namespace tw {

// Following the jobs that Tabwarden started, also after a restart.

constexpr std::chrono::hours usualJobTimeout{2};

/// Records a job that Tabwarden started. Does nothing if it is already recorded.
void noteStartedJob(Store& store, const QString& jobId, const QString& action, const QString& targetId,
                    const QString& name);
/// The ids of the started jobs that have not been seen to end.
QStringList openJobs(Database& database);
/// Asks once for the job's state, and stores the answer. A job that has been open for longer than `usualJobTimeout` has
/// timed out.
Task<JobState> pollJob(Site* site, QString jobId, std::stop_token stop);
/// Polls at growing intervals until the job ends or the time is up. It keeps polling through an outage.
Task<JobState> followJob(Site* site, QString jobId, Milliseconds timeout, std::stop_token stop);

} // namespace tw
