#pragma once

#include "services/engine/plan.h"
#include "services/site/site.h"

// Plans that start and cancel jobs, and delete tasks.
namespace tw {

/// Refreshes workbooks and data sources, and runs flows and tasks. An item that Tableau says has no extract is
/// Fault::BadInput.
Task<Plan> planRun(Site* site, QList<Record> items, std::stop_token stop);
/// The job that a step of such a plan started; empty if there is none, or it is not known.
QString jobStartedBy(const Step& step);
Plan planCancelJobs(const QList<Record>& jobs);
Plan planDeleteTasks(const QList<Record>& tasks);
Step deleteTaskStep(const Record& task);

} // namespace tw
