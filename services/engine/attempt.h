#pragma once

#include "services/engine/change.h"

namespace tw {

/// What one try at a step came to.
struct Ending {
    StepStatus status = StepStatus::Failed;
    QString reason;
    /// The last reading that counts, if there was one.
    Reading reading;
};

/// Takes one step through its life: look, check its premises, save what an undo needs, journal, send once, read back.
/// `journalSending` must have stored the step when it returns. Throws only if the plan cannot go on.
Task<Ending> attemptStep(StepRun run, std::function<Task<>()> journalSending);
/// The same for a step that is a part of another, whose entry in the journal stands for it. Throws unless it goes well.
Task<> sendInner(StepRun outer, Step step);

/// Throws unless the step may be sent with these hazards. In an undo that is Fault::Conflict.
void requireAccepted(const Step& step, const QList<Hazard>& hazards);
/// No step can get past such an error.
bool endsThePlan(const Error& error);

} // namespace tw
