#pragma once

#include "services/jobs/job.h"
#include "services/site/site.h"

namespace tw {

// Following the jobs that Tabwarden started, also after a restart.

constexpr std::chrono::hours usualJobTimeout{2};

/// Does nothing if it is there already.
void noteStartedJob(Store& store, const QString& jobId, const QString& action, const QString& targetId,
                    const QString& name);
/// Those that have not been seen to end.
QStringList openJobs(Database& database);
/// Asks once, and stores the answer. One that has been open for longer than `usualJobTimeout` has timed out.
Task<JobState> pollJob(Site* site, QString jobId, std::stop_token stop);
/// Polls, ever more slowly, until the job ends or the time is up. An outage meanwhile is waited out.
Task<JobState> followJob(Site* site, QString jobId, Milliseconds timeout, std::stop_token stop);

} // namespace tw
