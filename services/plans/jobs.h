#pragma once

#include "services/plans/plan.h"
#include "services/site.h"

namespace tw {

// Plans that start and cancel jobs. A step that started one has its id in `after["job_id"]`.

/// Refreshes workbooks and data sources, and runs flows and tasks. An item that Tableau says has no extract is
/// Fault::BadInput.
Task<Plan> planRun(Site* site, QList<Record> items, std::stop_token stop);
Plan planCancelJobs(const QList<Record>& jobs);
Plan planDeleteTasks(const QList<Record>& tasks);
Step deleteTaskStep(const Record& task);

} // namespace tw
