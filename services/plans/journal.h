#pragma once

#include "services/cache/store.h"
#include "services/plans/plan.h"

namespace tw {

// The journal. It is also read like any stream, under the name "journal".

/// Does nothing if it is there already.
void journalPlan(Store& store, const Plan& plan);
void journalStep(Store& store, const QString& planId, qsizetype index, const Step& step);
bool isJournalled(Database& database, const QString& planId);
/// By its id, or an unambiguous start of that. Throws Fault::BadInput.
Plan loadPlan(Database& database, const QString& planId);

} // namespace tw
