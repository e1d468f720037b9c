#pragma once

#include "services/access/whatif.h"
#include "services/engine/steprun.h"

namespace tw {

/// A model with as much of the site as these alterations can touch.
AccessModel loadModelFor(Database& database, const QList<Alteration>& alterations);

/// Reads into the cache what decides who gains by these alterations: the projects and what is in them, the rules that
/// come into force or are overwritten, and the people whom those rules name.
Task<> refreshAccessFacts(StepRun run, QList<Alteration> alterations);

} // namespace tw
