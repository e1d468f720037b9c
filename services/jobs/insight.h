#pragma once

#include "services/domain/report.h"
#include "services/site/site.h"

namespace tw {

// Summaries of the jobs in the cache.

/// Tableau suspends a task after this many failures in a row.
constexpr int failuresToSuspend = 5;

/// Asks Tableau for a job's notes and for its item, which the list of jobs lacks.
Task<> fetchJobNotes(Site* site, QString id, std::stop_token stop);
/// Fetches the missing notes of the latest failed jobs, 500 at most. With `since`, only for jobs that ended since that
/// time.
Task<> fetchFailureNotes(Site* site, QString since, std::stop_token stop);
/// Asks which item each of the latest 100 jobs was for, where Tableau's list of jobs does not say.
Task<> fetchLatestJobItems(Site* site, std::stop_token stop);
/// Reduces a job's notes to a cause, by removing what differs from job to job: ids, numbers, and names in quotes.
QString causeOf(const QString& notes);
/// A row for each cause, the commonest first. `mentions` lists the quoted names that were removed from the cause, and
/// `ids` lists its jobs. `recovered` counts the items that are known to have succeeded since; it is null if there are
/// none.
Report failuresReport(Database& database);

/// The failed jobs that have the same cause as these notes.
Report sameCauseReport(Database& database, const QString& notes);
/// The number of consecutive failures of each workbook, data source and flow that has a failing task, by its id.
QHash<QString, qint64> failuresInARow(Database& database);

struct JobBucket {
    QDateTime start;
    qint64 succeeded = 0;
    qint64 failed = 0;
    qint64 other = 0;
};

/// The jobs created in each of the last `count` spans of that many hours, oldest first.
QList<JobBucket> jobTimeline(Database& database, int count, int hours);

/// Leaves out the failed jobs whose item is known to have run successfully since, unless that leaves none.
QList<Record> withoutRecovered(Database& database, const QList<Record>& jobs);

} // namespace tw
