#pragma once

#include "services/access/whatif.h"
#include "services/engine/plan.h"
#include "services/engine/steprun.h"

namespace tw {

/// One for each step. Those that are not going to be sent alter nothing.
QList<Alteration> alterationsOf(const QList<Step>& steps);
/// A model with as much of the site as these alterations can touch.
AccessModel loadModelFor(Database& database, const QList<Alteration>& alterations);

/// Reads into the cache what decides who gains by these alterations: the projects and what is in them, the rules that
/// come into force or are overwritten, and the people whom those rules name. Then runs the what-if.
Task<AccessForecast> forecastFromServer(StepRun run, QList<Alteration> alterations);

} // namespace tw
