#include "app/cli/allsites.h"
#include "app/cli/operations.h"
#include "app/cli/questions.h"
#include "services/core/memory.h"
#include "services/core/reportingapplication.h"
#include "services/core/translation.h"

#include <QCoreApplication>

#include <csignal>

using namespace tw;
using namespace tw::cli;

namespace {

Exit run(const Command& command, const Arguments& arguments) {
    try {
        Context context(arguments);
        return runCommand(command, arguments, context);
    } catch (const std::exception& exception) {
        return sayAndExit(errorFrom(exception));
    }
}

/// Ends the program, since a coroutine that waits for the slot that threw would never resume.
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
    shareOneHeap();
    prepareConsole();
    const ReportingApplication<QCoreApplication> application(argc, argv, reportAndEnd);
    QCoreApplication::setApplicationName("tabwarden");
    installEnglish();
    const Invocation invocation = parseCommandLine(
        QCoreApplication::arguments().mid(1),
        withAllSites(withOperations(
            syncCommands() +
            withQuestions(todayCommands() + readCommands() + savedQuestionCommands() + lineageCommands() +
                          warehouseCommands() + exportCommands() + baselineCommands() + fileCommands() +
                          auditCommands() + noticeCommands() + retireCommands() + ruleFileCommands() +
                          reviewCommands() + jobCommands() + watchCommands() + siteCommands()))) +
            profileCommands() + supportCommands() + demoCommands());
    return int(invocation.command ? run(*invocation.command, invocation.arguments) : invocation.exit);
}
