#include "services/operations/people/alertowner.h"

#include "services/core/text.h"
#include "services/engine/change.h"
#include "services/operations/common/shownvalue.h"
#include "services/tableau/rows.h"
#include "services/tableau/sidelists.h"

namespace tw {
namespace {

class SetAlertOwner : public ItemChange {
public:
    explicit SetAlertOwner(QString before = {}, QString after = {}, bool dropsOldOwner = false)
        : m_before(std::move(before)), m_after(std::move(after)), m_dropsOldOwner(dropsOldOwner) {}

    static Step step(Database& database, const ItemRef& alert, const QString& name, const SetAlertOwner& change) {
        return {alert, name, std::make_shared<SetAlertOwner>(change),
                (change.m_dropsOldOwner
                     ? Tr::tr("Change the owner from %1 to %2, and remove %1 from the alert's recipients.")
                     : Tr::tr("Change the owner from %1 to %2, who is then one of the alert's recipients."))
                    .arg(shownValue(database, alert.kind(), field::ownerId, change.m_before),
                         shownValue(database, alert.kind(), field::ownerId, change.m_after))};
    }

    QString action() const override { return "alert_owner"; }
    Effect effect() const override { return ItemEdit{{{field::ownerId, m_before}}, {{field::ownerId, m_after}}}; }
    void visitIds(const IdVisitor& visit) override { visit(m_after); }

    void code(Codec& before, Codec& after) override {
        before("owner_id", m_before);
        after("owner_id", m_after);
        after("adds_recipient", m_addsRecipient);
        after("drops_old_owner", m_dropsOldOwner);
    }

    Task<Reading> look(StepRun run) override {
        const Request request{.path = itemPath(run.step().item), .stop = run.stop()};
        const auto [reply, error] = co_await attempt(run.session()->xml(request));
        if (error && error->isGone()) {
            co_return Reading::conflict(deletedMeanwhile());
        }
        const Record alert = itemFrom(*run.step().item.stream, reply);
        if (alert.isNull()) {
            throw error.value_or(
                Error(Fault::Malformed, Tr::tr("Tableau's reply does not contain the alert. Try again.")));
        }
        setSeen(alert);
        m_recipients = recipientsIn(reply);
        const QString owner = alert[field::ownerId];
        if (owner != m_before && owner != m_after) {
            co_return Reading::conflict(changedMeanwhile(field::ownerId, alert));
        }
        if (owner == m_after && !(m_dropsOldOwner && m_recipients.contains(m_before))) {
            co_return Reading::done();
        }
        const bool hasBegun = owner == m_after || (m_addsRecipient && m_recipients.contains(m_after));
        co_return run.wasSent() && hasBegun ? Reading::partlyDone() : Reading::notDone();
    }

    Task<> save(StepRun /*run*/) override {
        m_addsRecipient = !m_recipients.contains(m_after);
        co_return;
    }

    Task<std::optional<Reading>> send(StepRun run) override {
        const ItemRef alert = run.step().item;
        QList<Request> requests;
        if (!m_recipients.contains(m_after)) {
            requests.append({.method = "POST",
                             .path = itemPath(alert) + "/users",
                             .body = writeXml({{"user", {{"id", m_after}}}})});
        }
        if (seen()[field::ownerId] != m_after) {
            requests.append({.method = "PUT",
                             .path = itemPath(alert),
                             .body = writeXml({elementFor(*alert.stream, {{field::ownerId, m_after}})})});
        }
        if (m_dropsOldOwner && m_recipients.contains(m_before)) {
            requests.append({.method = "DELETE", .path = itemPath(alert) + "/users" + pathSegment(m_before)});
        }
        co_await run.writeAll(requests);
        co_return std::nullopt;
    }

    QList<Step> reverse(const Reversal& reversal) const override {
        return {step(reversal.database, reversal.step.item, reversal.step.name,
                     SetAlertOwner(m_after, m_before, m_addsRecipient))};
    }

private:
    QString m_before;
    QString m_after;
    /// Whether the old owner is also removed from the recipients.
    bool m_dropsOldOwner;
    bool m_addsRecipient = false;
    QStringList m_recipients;
};

} // namespace

Step alertOwnerStep(Database& database, const Record& alert, const QString& ownerId) {
    return SetAlertOwner::step(database, alert.ref(), alert.name(), SetAlertOwner(alert[field::ownerId], ownerId));
}

void addAlertOwnerStep(StepTypes& types) {
    types.addChange<SetAlertOwner>();
}

} // namespace tw
