// Reports for looking after logins, refreshes and licences, and the monthly totals.

#include "app/cli/context.h"
#include "services/audit/licences.h"
#include "services/audit/logins.h"
#include "services/audit/refreshuse.h"
#include "services/cache/totals.h"
#include "services/core/text.h"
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
    if (arguments.has("--freed-since")) {
        const QString since = timeFrom(arguments.text("--freed-since"), "--freed-since");
        return context.print(freedReport(context.cache().database(), since, prices), streams({Kind::User}));
    }
    const auto report = arguments.has("--people") ? reclaimableReport : licencesReport;
    return context.print(report(context.cache().database(), context.policy(), prices), streams({Kind::User}));
}

Exit showTotals(Context& context, const Arguments& arguments) {
    const QString by = arguments.optional("--by").value_or("project").toLower();
    if (by != "project" && by != "owner") {
        throw Error(Fault::BadInput, Tr::tr("--by takes project or owner, not %1.").arg(inQuotes(by)));
    }
    return context.print(totalsReport(context.cache().database(), by == "owner" ? Kind::User : Kind::Project,
                                      arguments.text("--against")),
                         streams(contentKinds));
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
              {"--freed-since", "Instead, list those whose seat has been; ISO 8601, or an age such as 30d", Takes::One,
               "TIME"},
              policyFile,
              reportFile},
             showLicences},
            {"totals",
             "Content and storage by project or by owner, against an earlier month",
             {{"--by", "project (the default) or owner", Takes::One, "WHAT"},
              {"--against", "The latest earlier month by default", Takes::One, "YYYY-MM"},
              reportFile},
             showTotals}};
}

} // namespace tw::cli
