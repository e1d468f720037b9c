#include "services/operations/connections/ownerchange.h"

#include "services/cache/connections.h"
#include "services/core/text.h"
#include "services/engine/change.h"
#include "services/engine/journal.h"
#include "services/engine/premise.h"
#include "services/operations/common/premises.h"
#include "services/operations/preview/warnings.h"
#include "services/sync/freshen.h"

namespace tw {
namespace {

class EmbedsNoOthers : public Premise {
public:
    explicit EmbedsNoOthers(QStringList logins = {}) : m_logins(std::move(logins)) {}

    QString name() const override { return "embeds_no_others"; }
    void code(Codec& codec) override { codec("logins", m_logins); }

    Task<QString> objection(StepRun run) const override {
        const QList<Record> connections = co_await run.readOwnConnections();
        for (const Record& connection : connections) {
            if (embedsAPassword(connection) && !m_logins.contains(Login::of(connection).key())) {
                co_return joinSentences(
                    {Tr::tr("The change of owner would drop embedded credentials that the preview did not name: %1.")
                         .arg(describeCredentials(connection)),
                     lookAgain()});
            }
        }
        co_return QString();
    }

private:
    /// The `Login::key` of the credentials that the preview named.
    QStringList m_logins;
};

Plan withCredentialPremises(Database& database, Plan plan) {
    // An earlier step may itself make the item, or embed credentials in it.
    QSet<QString> rewritten;
    for (Step& step : plan.steps) {
        if (step.change->canChangeData() || step.item.id.isEmpty()) {
            rewritten << step.subjectId();
        }
        if (!changesOwner(step) || rewritten.contains(step.item.id)) {
            continue;
        }
        QStringList logins;
        const auto note = [&logins](const Record& connection) {
            logins << (embedsAPassword(connection) ? QStringList{Login::of(connection).key()} : QStringList());
        };
        forEachConnection(database, note, step.item);
        step.premises << std::make_shared<EmbedsNoOthers>(logins);
    }
    return plan;
}

} // namespace

Task<Plan> withCredentialsChecked(Site* site, Plan plan, std::stop_token stop) {
    QList<ItemRef> items;
    for (const Step& step : std::as_const(plan.steps)) {
        if (step.isOpen() && !step.item.id.isEmpty() && changesOwner(step)) {
            items << step.item;
        }
    }
    if (items.isEmpty()) {
        co_return plan;
    }
    // A resumed plan keeps the warnings and premises of its first preview.
    const bool isResumed = co_await site->ask(isJournalled, plan.id);
    if (isResumed) {
        co_return plan;
    }
    const Freshened fresh = co_await freshenConnections(site, items, stop);
    if (!fresh.problem.isEmpty()) {
        plan.notes << joinSentences({fresh.problem, Tr::tr("As a result, what this preview says about embedded "
                                                           "credentials may be out of date.")});
    }
    co_return co_await site->ask(withCredentialPremises, plan);
}

void addOwnerChangePremise(StepTypes& types) {
    types.addPremise<EmbedsNoOthers>();
}

} // namespace tw
