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

PlanOrigin originIn(Database& database, const QString& rowOfTable, const QString& key) {
    PlanOrigin origin;
    database.each("SELECT server, earlier_servers FROM " + rowOfTable, {key},
                  [&origin](const QString& server, const QStringList& earlier) { origin = {server, earlier}; });
    return origin;
}

Task<> requireOrigin(Site* site, QString rowOfTable, QString key, QString refusal, std::stop_token stop) {
    const PlanOrigin origin = co_await site->ask(originIn, rowOfTable, key);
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
        throw Error(Fault::BadInput, refusal.arg(origin.server.toString(), present.toString()));
    }
}

} // namespace

Task<> requireOwnServer(Site* site, QString planId, std::stop_token stop) {
    return requireOrigin(
        site, "plans WHERE id = ?", std::move(planId),
        Tr::tr("This plan was made on %1, and %2 seems to be another server with the same ids, such as a copy. "
               "Nothing was changed. Connect to %1 to resume or undo the plan."),
        std::move(stop));
}

Task<> requireServerOfReview(Site* site, QString name, std::stop_token stop) {
    return requireOrigin(
        site, "reviews WHERE fold(name) = fold(?)", std::move(name),
        Tr::tr("This review was started on %1, and %2 seems to be another server with the same ids, such as a copy. "
               "Nothing was changed. Connect to %1 to close the review."),
        std::move(stop));
}

} // namespace tw
