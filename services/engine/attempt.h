#pragma once

#include "services/engine/change.h"

namespace tw {

/// The outcome of one attempt at a step.
struct Ending {
    StepStatus status = StepStatus::Failed;
    QString reason;
    /// The last reading of the server that decided the outcome, if there was one.
    Reading reading;
};

/// Runs one step: compares it with the server, checks its premises, saves what an undo needs, journals it, sends it
/// once and reads it back. `journalSending` must have stored the step when it returns. Throws only if the plan cannot
/// go on.
Task<Ending> attemptStep(StepRun run, std::function<Task<>()> journalSending);
/// Like `attemptStep`, for a step that is part of `outer` and has no journal entry of its own. Throws unless the step
/// is done or skipped.
Task<> sendInner(StepRun outer, Step step);

/// Throws unless each of these hazards is accepted or averted. In an undo the error is Fault::Conflict.
void requireAccepted(const Step& step, const QList<Hazard>& hazards);
/// Whether the error must stop the whole plan, and not only the current step.
bool endsThePlan(const Error& error);

} // namespace tw
