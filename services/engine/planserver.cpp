#include "services/engine/planserver.h"

#include "services/core/text.h"
#include "services/site/formeraddress.h"

namespace tw {

namespace {

struct PlanOrigin {
    /// Empty if the journal does not say.
    QUrl server;
    QStringList earlierServers;
};

PlanOrigin originOfPlan(Database& database, const QString& planId) {
    PlanOrigin origin;
    database.each("SELECT server, earlier_servers FROM plans WHERE id = ?", {planId},
                  [&origin](const QString& server, const QStringList& earlier) { origin = {server, earlier}; });
    return origin;
}

} // namespace

Task<> requireOwnServer(Site* site, QString planId, std::stop_token stop) {
    const PlanOrigin origin = co_await site->ask(originOfPlan, planId);
    const QUrl present = site->connection().server;
    if (origin.server.isEmpty() || isPlainlyOneServer(origin.server, present)) {
        co_return;
    }
    // A server does not move to an address that was in use before.
    bool isAnother = origin.earlierServers.contains(present.toString());
    if (!isAnother) {
        isAnother = co_await stillAnswers(origin.server, site->connection(), site->session().secrets(), stop);
        if (isAnother) {
            isAnother = !co_await leadToOnePlace(origin.server, present);
        }
    }
    if (isAnother) {
        throw Error(
            Fault::BadInput,
            Tr::tr("This plan was made on %1, and %2 seems to be another server with the same ids, such as a copy. "
                   "Nothing was changed. Connect to %1 to resume or undo the plan.")
                .arg(origin.server.toString(), present.toString()));
    }
}

} // namespace tw
