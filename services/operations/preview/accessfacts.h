#pragma once

#include "services/access/whatif.h"
#include "services/engine/plan.h"
#include "services/engine/steprun.h"

namespace tw {

/// One alteration for each step. A step that will not be sent gets one with no effect.
QList<Alteration> alterationsOf(const QList<Step>& steps);
/// A model with as much of the site as these alterations can touch.
AccessModel loadModelFor(Database& database, const QList<Alteration>& alterations);

/// Reads into the cache everything that decides who gains access by these alterations: the projects and their content,
/// the rules that come into force or are overwritten, and the people whom those rules name. Then runs `forecastAccess`.
Task<AccessForecast> forecastFromServer(StepRun run, QList<Alteration> alterations);

} // namespace tw
