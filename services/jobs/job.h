#pragma once

#include "services/tableau/session.h"

namespace tw {

// The outcome of one background job, as Tableau reports it when asked about that job.

enum class JobOutcome {
    Queued,
    Succeeded,
    Failed,
    Cancelled,
    TimedOut, ///< Tabwarden stopped waiting; the job may still end.
    Unknown,  ///< Tableau cannot say how it ended, or Tabwarden has given up following it.
};

/// The outcome's name, as the CLI prints it and the record file stores it.
QString outcomeName(JobOutcome outcome);

struct JobState {
    QString id;
    JobOutcome outcome = JobOutcome::Queued;
    QString notes;
    /// The workbook, data source or flow, if Tableau says.
    QString targetId;
    int finishCode = -1;

    bool hasEnded() const { return outcome != JobOutcome::Queued && outcome != JobOutcome::TimedOut; }
};

/// Throws Fault::Malformed if the reply holds no job.
JobState jobFrom(const XmlNode& reply);
/// The outcome is Unknown if Tableau has purged the job, or cannot report on jobs of its type.
Task<JobState> readJob(Session* session, QString id, Priority priority, std::stop_token stop);

} // namespace tw
