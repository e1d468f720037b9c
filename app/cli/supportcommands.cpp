#include "app/cli/command.h"
#include "app/cli/context.h"
#include "services/support/diagnostics.h"
#include "services/support/doctor.h"

namespace tw::cli {
namespace {

Exit doctor(Context& context, const Arguments& /*arguments*/) {
    const Report report = runToEnd(examineSite(&context.site().session(), {}));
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
             "Try each call that reads, and report where the site's replies differ from what is expected",
             {},
             doctor},
            {"diagnostics", "Versions and the state of the cache, for a bug report", {}, diagnostics}};
}

} // namespace tw::cli
