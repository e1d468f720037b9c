#pragma once

#include "services/engine/plan.h"

// How an applied plan went, in words.

namespace tw {

/// In the order in which a result lists its steps: what is wrong comes first.
enum class StepOutcome { Failed, Unknown, Conflict, NotSent, Done, NoChangeNeeded };

/// A step that failed only because one that it depends on did not go through counts as not sent.
StepOutcome outcomeOf(const Plan& plan, const Step& step);
/// What went wrong, and what that means for the other steps. Empty if every step went well.
QString describeProblem(const Plan& plan);
/// Whether the refresh that tested a new password failed.
bool hasFailedTrial(const Plan& plan);

/// "Done", or "Started" for a step that only starts a job.
QString statusLabel(const Plan& plan, const Step& step);
/// "1 failed, 3 done".
QString tallyOf(const Plan& plan);
/// The same from counts alone. `notSent` is counted apart from the statuses, like `started`.
QString tallyOf(const QMap<StepStatus, int>& counts, int started, int notSent = 0);

} // namespace tw
