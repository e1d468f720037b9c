#pragma once

#include "services/baselines/comparebaseline.h"
#include "services/engine/plan.h"

// Checking that a plan leaves the numbers in the views as they were.

namespace tw {

/// Whether a step that will be sent overwrites a workbook or data source, or changes a connection.
bool canChangeNumbers(const Plan& plan);

struct Verification {
    /// The name of the baseline. Empty if the plan can affect no view.
    QString baseline;
    /// Why the baseline may lack views that the plan affects. Empty if it has them all.
    QString doubt;
};

/// It is not translated, so that the window and the command line find each other's.
QString baselineNameOf(const Plan& plan);
/// Takes a baseline of the views that the plan can affect, unless an earlier run of the plan has. Call it just before
/// applying the plan.
Task<Verification> beginVerification(Site* site, Plan plan, OnProgress onProgress, std::stop_token stop);
/// Compares the views after the plan. The baseline is removed if they are all the same, and otherwise kept, so that
/// they can be compared again after an undo or a repair.
Task<BaselineComparison> endVerification(Site* site, Verification verification, OnProgress onProgress,
                                         std::stop_token stop);

} // namespace tw
