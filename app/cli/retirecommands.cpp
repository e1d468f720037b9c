// Retiring workbooks and reclaiming licences, and the backups that retiring leaves.

#include "app/cli/environment.h"
#include "app/cli/operations.h"
#include "app/cli/plans.h"
#include "services/operations/retiring/backups.h"
#include "services/operations/retiring/staleness.h"

namespace tw::cli {
namespace {

using Takes = CliParameter::Takes;

Exit retire(Context& context, const Arguments& arguments, const Operation& operation) {
    Inputs inputs = inputsOf(context, arguments, operation);
    if (std::ranges::count(operation.parameters, "--from", &Parameter::name) > 0 && !inputs.has("--from") &&
        !variable("MAIL_FROM").isEmpty()) {
        inputs.setTexts("--from", {variable("MAIL_FROM")});
    }
    return carryOut(context, arguments, planOf(context, operation, inputs));
}

Exit clearBackups(Context& context, const Arguments& arguments) {
    const QList<BackupFile> old = listBackups(context.cache().database(), context.cache().path(),
                                              daysFrom(arguments.text("--older-than"), "--older-than"));
    Report report = backupsReport(old);
    if (old.isEmpty()) {
        report.summary = Tr::tr("No backup is that old.");
    } else if (arguments.has("--yes")) {
        removeBackups(old);
        report.caveat = Tr::tr("These backups have been removed.");
    } else {
        report.caveat = Tr::tr(
            "Nothing was removed. Add --yes to remove these backups; their items can then no longer be restored.");
    }
    return context.print(report);
}

} // namespace

QList<Command> retireCommands() {
    return {extendedCommand("retire start", {}, retire),
            extendedCommand("retire finish", {}, retire),
            extendedCommand("retire purge", {}, retire),
            extendedCommand("reclaim start", {}, retire),
            {"backup clear",
             "Permanently remove old backups",
             {{"--older-than", "Remove the backups that are older than this", Takes::Required, "DAYS"},
              {"--yes", "Remove the backups; without this they are only listed", Takes::Nothing}},
             clearBackups}};
}

} // namespace tw::cli
