// Reports for looking after logins, refreshes and licences.

#include "app/cli/context.h"
#include "services/audit/licences.h"
#include "services/audit/logins.h"
#include "services/audit/refreshuse.h"
#include "services/domain/login.h"

namespace tw::cli {
namespace {

using Takes = CliParameter::Takes;

Exit listLogins(Context& context, const Arguments& /*arguments*/) {
    return context.print(loginsReport(context.cache().database()), streams(connectionKinds));
}

Exit showLoad(Context& context, const Arguments& /*arguments*/) {
    return context.print(loadReport(context.cache().database()), streams({Kind::ExtractRefreshTask}));
}

Exit listUnopened(Context& context, const Arguments& /*arguments*/) {
    return context.print(unopenedRefreshesReport(context.cache().database(), context.policy()), streams({Kind::Usage}));
}

Exit listOutdated(Context& context, const Arguments& /*arguments*/) {
    return context.print(outdatedExtractsReport(context.cache().database()), streams({Kind::Usage}));
}

Exit showLicences(Context& context, const Arguments& arguments) {
    const Prices prices = parsePrices(arguments.all("--price"));
    const auto report = arguments.has("--people") ? reclaimableReport : licencesReport;
    return context.print(report(context.cache().database(), context.policy(), prices), streams({Kind::User}));
}

} // namespace

QList<Command> upkeepCommands() {
    return {{"connection list",
             "Database logins by host, port and account, with what depends on each",
             {reportFile},
             listLogins},
            {"task load", "How many refreshes start in each hour of the week", {reportFile}, showLoad},
            {"task unopened",
             "Extracts that are refreshed often and never opened",
             {policyDays, policyFile, reportFile},
             listUnopened},
            {"task outdated", "Extracts that are opened often and whose data is old", {reportFile}, listOutdated},
            {"licences",
             "Seats used, and what the inactive ones cost",
             {policyDays,
              {"--price", "Of one seat, such as Creator=75", Takes::Many, "LICENCE=AMOUNT"},
              {"--people", "List those whose seat could be freed or made cheaper", Takes::Nothing},
              policyFile,
              reportFile},
             showLicences}};
}

} // namespace tw::cli
