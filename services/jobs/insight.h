#pragma once

#include "services/domain/report.h"
#include "services/site/site.h"

namespace tw {

// What the cached jobs add up to.

/// Asks Tableau for a job's notes and for its item, which the list of jobs lacks.
Task<> fetchJobNotes(Site* site, QString id, std::stop_token stop);
/// Asks Tableau for the notes of the latest failed jobs that lack them, 500 at most. Only jobs that ended since then,
/// if a time is given.
Task<> fetchFailureNotes(Site* site, QString since, std::stop_token stop);
/// Notes with what differs from job to job taken out: ids, numbers, and names in quotes.
QString causeOf(const QString& notes);
/// A row for each cause, the commonest first. `mentions` has the names that the cause leaves out, and `ids` its jobs.
/// `recovered` counts the items that are known to have run well since; it is null if none is.
Report failuresReport(Database& database);

/// The failed jobs that have the same cause as this one.
Report sameCauseReport(Database& database, const QString& notes);
/// Of each workbook, data source and flow that has a failing task, by its id.
QHash<QString, qint64> failuresInARow(Database& database);

struct JobBucket {
    QDateTime start;
    qint64 succeeded = 0;
    qint64 failed = 0;
    qint64 other = 0;
};

/// The jobs created in each of the last `count` spans of that many hours, oldest first.
QList<JobBucket> jobTimeline(Database& database, int count, int hours);

} // namespace tw
