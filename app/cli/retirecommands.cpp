// Retiring workbooks, and the backups that it leaves.

#include "app/cli/environment.h"
#include "app/cli/operations.h"
#include "app/cli/plans.h"
#include "services/operations/retire/backups.h"
#include "services/operations/retire/staleness.h"
#include "services/retiring/reports.h"

namespace tw::cli {
namespace {

using Takes = CliParameter::Takes;

Exit retire(Context& context, const Arguments& arguments, const Operation& operation) {
    Inputs inputs = inputsOf(context, arguments, operation);
    for (const auto& [option, name] : {std::pair(policyInput, "POLICY"), std::pair(QString("--from"), "MAIL_FROM")}) {
        if (!inputs.has(option) && !variable(name).isEmpty()) {
            inputs.setTexts(option, {variable(name)});
        }
    }
    return carryOut(context, arguments, planOf(context, operation, inputs));
}

Exit showRetirements(Context& context, const Arguments& /*arguments*/) {
    return context.print(retirementsReport(context.cache().database()), streams({Kind::Workbook}));
}

Exit showRounds(Context& context, const Arguments& /*arguments*/) {
    return context.print(roundsReport(context.cache().database()), streams({Kind::Workbook}));
}

Exit showBackups(Context& context, const Arguments& /*arguments*/) {
    return context.print(backupsReport(listBackups(context.cache().database(), context.cache().path())), {});
}

Exit clearBackups(Context& context, const Arguments& arguments) {
    const QList<BackupFile> old = listBackups(context.cache().database(), context.cache().path(),
                                              daysFrom(arguments.text("--older-than"), "--older-than"));
    Report report = backupsReport(old);
    if (old.isEmpty()) {
        report.summary = Tr::tr("No backup is that old.");
    } else if (arguments.has("--yes")) {
        removeBackups(old);
        report.caveat = Tr::tr("They have been removed.");
    } else {
        report.caveat = Tr::tr("Nothing was removed. Add --yes to remove these; their items can then not be restored.");
    }
    return context.print(report, {});
}

} // namespace

QList<Command> retireCommands() {
    return {extendedCommand("retire start", {}, retire),
            {"retire status", "Where each workbook stands", {reportFile}, showRetirements},
            {"retire rounds", "Each round, with what it has saved", {reportFile}, showRounds},
            extendedCommand("retire finish", {}, retire),
            extendedCommand("retire purge", {}, retire),
            {"backup list", "The files that were saved before items were deleted", {reportFile}, showBackups},
            {"backup clear",
             "Remove old backups for good",
             {{"--older-than", "Their age", Takes::Required, "DAYS"},
              {"--yes", "Remove them; without this they are only listed", Takes::Nothing}},
             clearBackups}};
}

} // namespace tw::cli
