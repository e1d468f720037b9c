// A step of promotions up to record format 7, whose plans can still be resumed and undone. A publish now embeds its
// own passwords.

#include "services/operations/common/operation.h"
#include "services/operations/publishing/payload.h"

namespace tw {
namespace {

class EmbedLogin : public Change {
public:
    QString action() const override { return "embed_login"; }
    QString heading() const override { return Tr::tr("Enter a password"); }
    void code(Codec& /*before*/, Codec& after) override { after("login", m_login); }
    QStringList secretNames() const override { return {m_login.describe()}; }
    bool needsNoUndo() const override { return true; }

    Task<Reading> look(StepRun run) override {
        const ItemRef item = run.step().item;
        QList<Record> connections = co_await run.readAll(connectionKindOf(item.kind()), item);
        connections.removeIf([this](const Record& each) {
            return folded(each[field::serverAddress]) != folded(m_login.host) || each[field::userName] != m_login.user;
        });
        if (connections.isEmpty()) {
            co_return Reading::conflict(
                Tr::tr("This item has no connection that signs in as %1.").arg(m_login.describe()));
        }
        connections.removeIf([](const Record& each) { return each[field::embedPassword] == true; });
        m_open = idsOf(connections);
        if (!m_open.isEmpty()) {
            co_return Reading::notDone();
        }
        const Record now = co_await run.readOwnItem();
        co_return Reading::done(now);
    }

    Task<std::optional<Reading>> send(StepRun run) override {
        const Step& step = run.step();
        const QString password = step.secrets.value(m_login.describe());
        run.session()->transport().redactor().add(password);
        QList<Request> requests;
        for (const QString& id : std::as_const(m_open)) {
            requests << embedPasswordRequest(step.item.child(connectionKindOf(step.item.kind()), id), m_login.user,
                                             password);
        }
        co_await run.writeAll(requests);
        co_return std::nullopt;
    }

    /// The next sync reads the connections of an item that has changed.
    void keep(Store& /*store*/, const Step& /*step*/, bool /*written*/) const override {}

private:
    Login m_login;
    /// The connections that lack the password, as last read.
    QStringList m_open;
};

} // namespace

void declareFormerPromotionSteps(Catalog& catalog) {
    catalog.types.addChange<EmbedLogin>();
}

} // namespace tw
