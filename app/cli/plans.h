#pragma once

#include "app/cli/context.h"
#include "services/plans/plan.h"

namespace tw::cli {

// What all commands that change the site share.

/// Adds the option --yes to each.
QList<Command> withYes(QList<Command> commands);
/// Previews the plan, and applies it if --yes was given.
Plan previewOrApply(Context& context, const Arguments& arguments, Plan plan);
/// Likewise, and prints its steps.
Exit carryOut(Context& context, const Arguments& arguments, const Plan& plan);

} // namespace tw::cli
