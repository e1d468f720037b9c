// Permission rules as a file.

#include "app/cli/operations.h"
#include "app/cli/plans.h"
#include "services/access/reports.h"
#include "services/operations/rulelists/rulefile.h"

namespace tw::cli {
namespace {

using Takes = CliParameter::Takes;

Exit exportRules(Context& context, const Arguments& arguments) {
    const QString project = context.findCurrent("project", arguments.text("--in")).id();
    return context.print(runToEnd(readRulesAsRows(&context.site(), project, {})));
}

Exit applyRules(Context& context, const Arguments& arguments, const Operation& operation) {
    const Plan plan = planOf(context, arguments, operation);
    const Exit exit = carryOut(context, arguments, plan);
    return arguments.has("--fail-on-findings") && !arguments.has("--yes") && !plan.steps.isEmpty() ? Exit::Findings
                                                                                                   : exit;
}

} // namespace

QList<Command> ruleFileCommands() {
    return {{"permission export",
             "Export the permissions in and below a project, by name, in a stable order for comparing files",
             {{"--in", "A LUID, name or path", Takes::Required, "PROJECT"}, reportFile},
             exportRules},
            extendedCommand("permission apply",
                            {{"--fail-on-findings", "Without --yes, exit with 4 if anything differs", Takes::Nothing}},
                            applyRules)};
}

} // namespace tw::cli
