#pragma once

#include "services/tableau/session.h"

namespace tw {

// One background job, as Tableau reports it singly.

enum class JobOutcome {
    Queued,
    Succeeded,
    Failed,
    Cancelled,
    TimedOut, ///< Tabwarden stopped waiting; the job may still end.
    Unknown,  ///< Tableau no longer knows it.
};

/// As the CLI prints it and the record stores it.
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
/// Unknown if it has been purged, or is of a type that cannot be asked for.
Task<JobState> readJob(Session* session, QString id, Priority priority, std::stop_token stop);

} // namespace tw
