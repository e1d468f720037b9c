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
Task<Ending> attemptStep(StepRun run, Milliseconds patience, std::function<Task<>()> journalSending);

} // namespace tw
