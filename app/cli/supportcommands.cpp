#include "app/cli/command.h"
#include "app/cli/context.h"
#include "app/cli/plans.h"
#include "services/core/text.h"
#include "services/operations/writecheck/writecheck.h"
#include "services/support/diagnostics.h"
#include "services/support/doctor.h"

#include <QTemporaryDir>

namespace tw::cli {
namespace {

Report checkWrites(const Context& context, const Arguments& arguments) {
    if (!arguments.has("--yes")) {
        return {
            {checkColumns()}, {}, describeWriteCheck() + ' ' + Tr::tr("Nothing was changed. Add --yes to do this.")};
    }
    const QTemporaryDir folder;
    Context scratch(arguments, {context.profile(), folder.filePath("scratch.db")});
    const auto signOut = qScopeGuard([&scratch] { scratch.close(); });
    return runToEnd(tryWrites(&scratch.site(), {}));
}

Exit doctor(Context& context, const Arguments& arguments) {
    const Report report = arguments.has("--writes") ? checkWrites(context, arguments)
                                                    : runToEnd(examineSite(&context.site().session(), {}));
    printRows(context.format(), report.table);
    say(report.summary);
    return report.incomplete ? Exit::Partial : Exit::Done;
}

Exit diagnostics(Context& context, const Arguments& /*arguments*/) {
    printBytes(describeProgram().toUtf8());
    printBytes(describeSite(context.cache().database(), context.profile().connection).toUtf8());
    return Exit::Done;
}

} // namespace

QList<Command> supportCommands() {
    return {{"doctor",
             "Try each request that reads from Tableau, and report where the replies differ from what is expected",
             {{"--writes", "Instead, try each kind of change and its undo, on temporary items that it creates",
               CliParameter::Takes::Nothing},
              yesFlag},
             doctor},
            {"diagnostics", "Versions and the state of the cache, for a bug report", {}, diagnostics}};
}

} // namespace tw::cli
