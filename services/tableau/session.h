#pragma once

#include "services/tableau/signin.h"
#include "services/tableau/tokenturn.h"
#include "services/tableau/xml.h"

#include <QDateTime>
#include <QJsonObject>

namespace tw {

/// Where processes that use the same account share its single live sign-in.
class SharedSignIn {
public:
    virtual ~SharedSignIn() = default;
    /// Null unless the account's sites must take turns with one token.
    virtual TokenTurn* turn() const = 0;
    /// Keeps other processes from signing in for as long as the result is held.
    virtual Task<std::shared_ptr<void>> lock(std::stop_token stop) = 0;
    virtual Task<std::optional<SignIn>> load(std::stop_token stop) = 0;
    virtual Task<> save(SignIn signIn, std::stop_token stop) = 0;
};

enum class Deployment { Server, Cloud };

/// A session with one site. It signs in at the first request. When Tableau ends the session, it signs in once more on
/// behalf of all waiting requests.
class Session {
public:
    Session(Connection connection, const Secrets& secrets, std::shared_ptr<SharedSignIn> shared = {});
    Q_DISABLE_COPY_MOVE(Session)

    const Connection& connection() const { return m_connection; }
    const Secrets& secrets() const { return m_secrets; }
    /// For secrets that are read or typed after the window already shows the cache.
    void setSecrets(const Secrets& secrets);
    Route route() const { return routeOf(m_connection, m_secrets); }
    Transport& transport() { return m_transport; }
    /// Converts a time on this computer's clock to Tableau's clock. Accurate once a reply has arrived.
    QDateTime onTableausClock(const QDateTime& time) const { return time.addSecs(m_transport.clockLead().count()); }
    QDateTime now() const { return onTableausClock(QDateTime::currentDateTimeUtc()); }
    /// Limits Metadata API queries, which tolerate less parallelism than the request queue allows.
    Gate& metadataGate() { return m_metadataGate; }
    /// Limits how many pages, across all lists, have been requested but not yet stored.
    Gate& pageGate() { return m_pageGate; }

    /// Signs in, unless already signed in.
    Task<SignIn> open(std::stop_token stop);
    /// Signs out, unless the sign-in is shared. Never throws.
    Task<> close();
    /// Allows one more try after a refused sign-in. Call it when the user asks to try again.
    void forgetRefusal();

    Task<Reply> send(Request request);
    Task<XmlNode> xml(Request request);
    Task<QJsonObject> json(Request request);

    Task<Deployment> deployment(std::stop_token stop);

private:
    Task<SignIn> replace(QString staleToken, std::stop_token stop);
    Error lostSession() const;
    TokenTurn* turn() const { return m_shared ? m_shared->turn() : nullptr; }

    Connection m_connection;
    Secrets m_secrets;
    std::shared_ptr<SharedSignIn> m_shared;
    Transport m_transport;
    Gate m_signingIn{1};
    Gate m_metadataGate{2};
    Gate m_pageGate{m_connection.parallel * 3 / 2 + 1};
    std::optional<SignIn> m_current;
    std::optional<Error> m_refusal;
    QList<QDeadlineTimer> m_recentRenewals;
    std::optional<Deployment> m_deployment;
};

/// For `Request::parse`. Throws Fault::Malformed.
QJsonObject parseJsonObject(const QByteArray& body);

} // namespace tw
