#pragma once

#include "app/cli/context.h"
#include "services/engine/plan.h"

#include <QDeadlineTimer>

namespace tw::cli {

// Code shared by all commands that change the site.

inline const CliParameter yesFlag{"--yes", "Apply the plan; without this it is only printed",
                                  CliParameter::Takes::Nothing};

inline const CliParameter reasonOption{"--reason", "The reason for the change, which is saved in the plan history"};

/// Previews the plan, and applies it if --yes was given.
Plan previewOrApply(Context& context, const Arguments& arguments, Plan plan,
                    std::optional<QDeadlineTimer> jobDeadline = {});
/// Calls `previewOrApply`, and prints the steps.
Exit carryOut(Context& context, const Arguments& arguments, const Plan& plan);

} // namespace tw::cli
