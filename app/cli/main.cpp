#include "app/cli/operations.h"
#include "services/core/reportingapplication.h"
#include "services/core/translation.h"

#include <QCoreApplication>

#include <csignal>

using namespace tw;
using namespace tw::cli;

namespace {

Exit run(const Command& command, const Arguments& arguments) {
    std::optional<Context> context;
    Exit exit = Exit::Failed;
    try {
        exit = command.run(context.emplace(arguments), arguments);
    } catch (const std::exception& exception) {
        const Error error = errorFrom(exception);
        say(error.message());
        exit = error.fault() == Fault::BadInput || error.fault() == Fault::ReadOnly ? Exit::BadUsage : Exit::Failed;
    }
    if (context) {
        context->close();
    }
    return exit;
}

/// What was waiting for the slot that threw would wait for ever.
[[noreturn]] void reportAndEnd(const Error& error) {
    say(error.message());
    std::fflush(nullptr);
    std::_Exit(int(Exit::Failed));
}

} // namespace

int main(int argc, char* argv[]) {
#ifdef SIGXFSZ
    // A file size limit should be an error with a message, like a full disk.
    std::signal(SIGXFSZ, SIG_IGN);
#endif
    const ReportingApplication<QCoreApplication> application(argc, argv, reportAndEnd);
    QCoreApplication::setApplicationName("tabwarden");
    installEnglish();
    const Invocation invocation = parseCommandLine(
        QCoreApplication::arguments().mid(1),
        withOperations(syncCommands() + readCommands() + lineageCommands() + accessCommands() + exportCommands() +
                       fileCommands() + auditCommands() + noticeCommands() + retireCommands() + ruleFileCommands() +
                       reviewCommands() + jobCommands() + upkeepCommands() + watchCommands()) +
            profileCommands() + supportCommands() + demoCommands());
    return int(invocation.command ? run(*invocation.command, invocation.arguments) : invocation.exit);
}
