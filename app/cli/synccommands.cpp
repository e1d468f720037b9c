#include "app/cli/context.h"
#include "services/core/text.h"
#include "services/sync/sync.h"
#include "services/today/review.h"

namespace tw::cli {
namespace {

using Takes = CliParameter::Takes;

QList<const Stream*> streamsIn(const QStringList& lists) {
    QList<const Stream*> found;
    for (const QString& list : lists) {
        for (const QString& name : list.split(',')) {
            found << &streamNamed(name, syncedStreams());
        }
    }
    return found;
}

/// A policy file that cannot be read must not keep the cache from being synced.
std::optional<Policy> policyForSync(const Context& context) {
    try {
        return context.policy();
    } catch (const Error& error) {
        say(Tr::tr("The audits will not look for new findings. %1").arg(error.message()));
        return std::nullopt;
    }
}

Exit sync(Context& context, const Arguments& arguments) {
    if (arguments.has("--quick") && arguments.has("--full")) {
        throw Error(Fault::BadInput, Tr::tr("Give --quick or --full, not both."));
    }
    SyncOptions options{.only = streamsIn(arguments.all("--only")),
                        .skip = streamsIn(arguments.all("--skip")),
                        .lineage = {arguments.has("--skip-columns"), arguments.has("--skip-fields")},
                        .onNotice = say};
    options.depth = arguments.has("--quick") ? Depth::Quick : (arguments.has("--full") ? Depth::Full : Depth::Normal);
    options.onProgress = [](const SyncProgress& progress) { showProgress(progress.describe()); };
    const QList<StreamStatus> statuses = runToEnd(syncAndReview(&context.site(), options, policyForSync(context), {}));
    context.printTable(statusTable(statuses));
    Exit exit = Exit::Done;
    for (const StreamStatus& status : statuses) {
        if (status.isIncomplete()) {
            say(QString("%1: %2. %3").arg(status.stream->name, stateName(status.state), status.detail));
            exit = Exit::Partial;
        }
    }
    return exit;
}

} // namespace

QList<Command> syncCommands() {
    return {{"sync",
             "Bring the cache up to date",
             {{"--only", "Sync only these lists, such as users,workbooks", Takes::Many, "S,S"},
              {"--skip", "Do not sync these lists", Takes::Many, "S,S"},
              {"--quick", "Fetch only newer rows, and lists whose count differs from Tableau's", Takes::Nothing},
              {"--full", "Fetch everything, even items that have not changed", Takes::Nothing},
              {"--skip-columns", "Sync lineage without database columns, which is quicker", Takes::Nothing},
              {"--skip-fields", "Sync lineage without fields and formulas, which is quicker", Takes::Nothing},
              policyFile},
             sync}};
}

} // namespace tw::cli
