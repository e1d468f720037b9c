#pragma once

#include "app/cli/context.h"
#include "services/engine/plan.h"

namespace tw::cli {

// What all commands that change the site share.

inline const CliParameter yesFlag{"--yes", "Apply the plan; without this it is only printed",
                                  CliParameter::Takes::Nothing};

inline const CliParameter reasonOption{"--reason", "Why, for the journal"};

/// Previews the plan, and applies it if --yes was given.
Plan previewOrApply(Context& context, const Arguments& arguments, Plan plan);
/// Calls `previewOrApply`, and prints the steps.
Exit carryOut(Context& context, const Arguments& arguments, const Plan& plan);

} // namespace tw::cli
