#include "services/operations/connections/setlogin.h"

#include "services/core/text.h"
#include "services/engine/change.h"
#include "services/operations/common/premises.h"
#include "services/tableau/rows.h"

namespace tw {
namespace {

using Password = LoginEdit::Password;

/// A password cannot be read back. So only Tableau's reply to the write shows that one has been sent.
class SetLogin : public Change {
public:
    explicit SetLogin(LoginEdit edit = {}) : m_edit(std::move(edit)) {}

    QString action() const override { return setLoginAction; }
    bool canChangeData() const override { return !m_edit.followsOwner; }
    bool needsNoUndo() const override { return m_edit.followsOwner; }
    QString connectionId() const override { return m_edit.connectionId; }
    QStringList secretNames() const override {
        return m_edit.sendsPassword() ? QStringList{m_edit.secretName} : QStringList();
    }
    bool mayTakeEffectUnseen() const override { return m_edit.sendsPassword(); }

    QString heading() const override {
        // Spellings of one host share a heading.
        const Login login{folded(m_edit.after.host), m_edit.after.port, m_edit.after.user};
        return (m_edit.before == m_edit.after ? Tr::tr("The credentials %1") : Tr::tr("Change the credentials to %1"))
            .arg(login.describe());
    }

    void code(Codec& before, Codec& after) override {
        static const QStringList names{"leave", "replace", "embed", "remove"};
        QString password = names[int(m_edit.password)];
        before(journalkey::login, m_edit.before);
        before("was_embedded", m_wasEmbedded);
        after("connection_id", m_edit.connectionId);
        after(journalkey::login, m_edit.after);
        after("embedding", password);
        after("secret_name", m_edit.secretName);
        after("follows_owner", m_edit.followsOwner);
        m_edit.password = Password(std::max<qsizetype>(0, names.indexOf(password)));
    }

    Task<Reading> look(StepRun run) override {
        const ItemRef item = run.step().item;
        const auto [connections, error] = co_await attempt(run.readAll(connectionKindOf(item.kind()), item));
        if (error && !error->isGone()) {
            throw Error(*error);
        }
        const auto found = std::ranges::find(connections, m_edit.connectionId, &Record::id);
        if (found == connections.end()) {
            co_return Reading::conflict(error ? deletedMeanwhile()
                                              : Tr::tr("The item no longer has this connection, so it has probably "
                                                       "been published again. Sync, and make a new plan."));
        }
        m_seen = *found;
        co_return compare(run);
    }

    Task<> save(StepRun run) override {
        if (!run.wasSent()) {
            m_edit.before = Login::of(m_seen);
            m_wasEmbedded = embedsAPassword(m_seen);
        }
        co_return;
    }

    Task<std::optional<Reading>> send(StepRun run) override {
        const Step& step = run.step();
        const bool isVirtual = step.item.kind() == Kind::VirtualConnection;
        const QString password = step.secrets.value(m_edit.secretName);
        run.session()->transport().redactor().add(password);
        const Request request{.method = "PUT",
                              .path = itemPath(step.item.child(m_seen.kind(), m_edit.connectionId)) +
                                      (isVirtual ? "/modify" : ""),
                              .body = writeXml({element(password, isVirtual)})};
        m_isAccepted = false;
        const Reply reply = co_await run.write(request);
        const Record shown = itemFrom(m_seen.stream(), parseXml(reply.body));
        m_isAccepted = true;
        if (shown.isNull() || !isAsWanted(shown) || (!isVirtual && !shown[field::embedPassword].has_value())) {
            co_return std::nullopt;
        }
        m_seen = completed(shown, m_seen);
        co_return Reading::done();
    }

    void keep(Store& store, const Step& step, bool /*written*/) const override {
        if (!m_seen.isNull()) {
            store.putChildren(m_seen.stream(), step.item.id, {}, {m_seen}, false);
        }
    }

    QList<Step> reverse(const Reversal& reversal) const override {
        LoginEdit back{m_edit.connectionId, m_edit.after, m_edit.before};
        if (m_edit.password != Password::Leave) {
            back.password = m_wasEmbedded ? Password::Embed : Password::Remove;
        }
        back.secretName = m_edit.secretName;
        Step step = setLoginStep(reversal.step.item, reversal.step.name, back);
        if (back.sendsPassword()) {
            step.warning =
                Tr::tr("Give the password that these credentials had before. It is not tried with a refresh first.");
        }
        return {step};
    }

private:
    bool isAsWanted(const Record& connection) const {
        const bool embeds = embedsAPassword(connection);
        return Login::of(connection) == m_edit.after && (embeds || !m_edit.sendsPassword()) &&
               (!embeds || m_edit.password != Password::Remove);
    }

    Reading compare(const StepRun& run) const {
        const Login live = Login::of(m_seen);
        if (live != m_edit.before && live != m_edit.after) {
            return Reading::conflict(
                joinSentences({Tr::tr("Someone has changed this connection's credentials to %1.").arg(live.describe()),
                               lookAgain()}));
        }
        if (!takesAPassword(m_seen)) {
            return Reading::conflict(Tr::tr("This connection now signs in by OAuth or a key, so it is left alone."));
        }
        if (isAsWanted(m_seen) && (m_isAccepted || !m_edit.sendsPassword())) {
            return Reading::done();
        }
        if (m_edit.password == Password::Leave && embedsAPassword(m_seen)) {
            return Reading::conflict(Tr::tr("Someone has embedded a password, which this change would drop."));
        }
        if (m_edit.password == Password::Replace && !embedsAPassword(m_seen) && !run.wasSent()) {
            return Reading::conflict(
                Tr::tr("This connection's password is no longer embedded. To change that, choose to embed the password "
                       "where people are now asked for it. On the command line, add --embed."));
        }
        if (m_edit.sendsPassword() && !m_isAccepted && run.phase() == StepRun::Phase::JustSent) {
            // The reply was lost, and sending it again does no harm.
            return {.state = Reading::State::PartlyDone, .restIsUnsent = true};
        }
        return run.wasSent() && live != m_edit.before ? Reading::partlyDone() : Reading::notDone();
    }

    XmlNode element(const QString& password, bool isVirtual) const {
        XmlNode connection{.name = "connection"};
        const auto add = [&connection](const char* key, const QString& value, bool isWanted) {
            if (isWanted) {
                connection.attributes.emplace_back(key, value);
            }
        };
        const auto& [host, port, user] = m_edit.after;
        const Login live = Login::of(m_seen);
        add("serverAddress", host, host != live.host || isVirtual);
        add("serverPort", port, port != live.port || (isVirtual && !port.isEmpty()));
        add("userName", user, user != live.user || m_edit.sendsPassword());
        add("password", password, m_edit.sendsPassword());
        add("embedPassword", m_edit.sendsPassword() ? "true" : "false",
            !isVirtual && m_edit.password != Password::Leave);
        return connection;
    }

    LoginEdit m_edit;
    bool m_wasEmbedded = false;
    /// Tableau has answered this run's write.
    bool m_isAccepted = false;
    Record m_seen;
};

} // namespace

Step setLoginStep(const ItemRef& item, const QString& name, const LoginEdit& edit) {
    const bool moves = edit.before != edit.after;
    QStringList sentences;
    if (moves) {
        sentences << Tr::tr("Connect as %1 instead of %2.").arg(edit.after.describe(), edit.before.describe());
    }
    if (edit.sendsPassword()) {
        sentences << (moves ? Tr::tr("Embed its password.")
                            : Tr::tr("Embed the password of %1.").arg(edit.after.describe()));
    } else if (edit.password == Password::Remove) {
        sentences << Tr::tr("Stop embedding the password of %1.").arg(edit.after.describe());
    } else if (!moves) {
        sentences << Tr::tr("Leave the credentials %1 as they are.").arg(edit.after.describe());
    }
    return {item, name, std::make_shared<SetLogin>(edit), sentences.join(' ')};
}

void addLoginStep(StepTypes& types) {
    types.addChange<SetLogin>();
}

} // namespace tw
