#pragma once

#include "services/cache/store.h"
#include "services/plans/plan.h"

// Writing the journal. It is read like any stream, under the name "journal".
namespace tw {

void journalPlan(Store& store, const Plan& plan);
void journalStep(Store& store, const QString& planId, qsizetype index, const Step& step);

} // namespace tw
