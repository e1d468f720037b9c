#pragma once

#include "services/engine/plan.h"
#include "services/engine/sharedreads.h"
#include "services/site/site.h"

// Plans that start and cancel jobs.
namespace tw {

inline const Kinds refreshableKinds{Kind::Workbook, Kind::Datasource};
inline const Kinds jobKinds{Kind::Job, Kind::StartedJob};

enum class RefreshType {
    Unsaid, ///< Full, but an item whose tasks are all incremental is Fault::BadInput.
    Full,
    Incremental,
    LikeItsTasks, ///< Incremental if the item's tasks all are, and otherwise full.
};

/// The option that asks for `RefreshType::LikeItsTasks`.
inline const QString likeItsTasksOption = "--like-its-tasks";

/// Refreshes workbooks and data sources, and runs flows and tasks. Throws Fault::BadInput if Tableau says that an item
/// has no extract.
Task<Plan> planRun(Site* site, QList<Record> items, RefreshType type, std::stop_token stop);
/// The id of the job that a step of `planRun` started. Empty if there is none, or it is not known.
QString jobStartedBy(const Step& step);
Plan planCancelJobs(const QList<Record>& jobs);
/// Throws Fault::BadInput if Tableau says that the item has no extract.
Task<> requireExtract(Site* site, Record item, std::stop_token stop);
/// Returns the selection with each job replaced by the item that it ran for. Throws Fault::BadInput if that item is not
/// known.
QList<Record> withJobsAsItems(Database& database, const QList<Record>& selected);

/// The step that runs a flow or a task.
Step runStep(const Record& item);
Task<Step> refreshStep(Site* site, SharedReads* reads, Record item, RefreshType type, std::stop_token stop);

} // namespace tw
