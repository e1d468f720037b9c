#pragma once

#include "services/engine/plan.h"
#include "services/engine/steptypes.h"
#include "services/jobs/job.h"

namespace tw {

/// A step that refreshes the item, and succeeds only if the refresh does. Tableau has no other way to test credentials.
Step trialRefreshStep(const Record& item);

/// A refresh can take hours, so stopping the plan ends the wait.
Task<JobState> waitForJob(StepRun run, QString jobId);

void addTrialStep(StepTypes& types);

} // namespace tw
