#pragma once

#include "services/cache/database.h"
#include "services/core/commandline.h"
#include "services/plans/plan.h"

namespace tw {

/// The commands that make the same steps, without --yes.
QList<CommandLine> commandsFor(Database& database, const Plan& plan);

} // namespace tw
