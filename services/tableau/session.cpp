#include "services/tableau/session.h"

#include "services/core/log.h"
#include "services/core/text.h"
#include "services/tableau/scopes.h"

#include <QJsonDocument>
#include <QTimer>

using namespace std::chrono_literals;

namespace tw {
namespace {

/// More renewals than this within the window mean that another client is using the same token.
constexpr int maxRenewals = 4;
constexpr Milliseconds renewalWindow = 5min;

bool usesJwt(const Connection& connection) {
    return connection.method == SignInMethod::ConnectedApp || connection.method == SignInMethod::ReadyJwt;
}

QUrl locate(const SignIn& signIn, const Request& request) {
    const QString api = "/api/" + signIn.server.apiVersion.toString();
    QString prefix;
    if (request.base != Request::Base::Server) {
        prefix = request.base == Request::Base::Api ? api : api + "/sites" + pathSegment(signIn.siteId);
    }
    return urlOf(signIn.server.address, prefix + request.path, request.query);
}

Error withScopeNamed(const Error& error, const Request& request, const SignIn& signIn) {
    const QStringList scopes = scopesOfCall(request.method, locate(signIn, request).path()).value_or(QStringList());
    if (error.fault() != Fault::MissingScope || scopes.isEmpty()) {
        return error;
    }
    return error.withMessage(
        joinSentences({error.message(), Tr::tr("This request needs the scope %1.").arg(scopes.join(", ")),
                       signIn.server.apiVersion < ApiVersion{3, 27}
                           ? Tr::tr("Before API 3.27, some requests are not allowed by any scope.")
                           : QString()}));
}

} // namespace

Session::Session(Connection connection, const Secrets& secrets, std::shared_ptr<SharedSignIn> shared)
    : m_connection(std::move(connection)), m_shared(std::move(shared)), m_transport(m_connection) {
    setSecrets(secrets);
}

void Session::setSecrets(const Secrets& secrets) {
    m_secrets = secrets;
    m_transport.setSecrets(secrets);
}

Task<SignIn> Session::open(std::stop_token stop) {
    if (m_current) {
        co_return std::as_const(*m_current);
    }
    co_return co_await replace(QString(), stop);
}

Task<> Session::close() {
    if (turn() != nullptr) {
        turn()->giveUp();
    }
    if (!m_current || m_shared) {
        co_return;
    }
    std::stop_source limit;
    QTimer timer;
    QObject::connect(&timer, &QTimer::timeout, &timer, [&limit] { limit.request_stop(); });
    timer.start(2s);
    const SignIn ending = *std::exchange(m_current, std::nullopt);
    const Request request{.method = "POST",
                          .base = Request::Base::Api,
                          .path = "/auth/signout",
                          .headers = {{"X-Tableau-Auth", ending.token.toLatin1()}},
                          .tries = 1,
                          .stop = limit.get_token()};
    co_await attempt(m_transport.send(locate(ending, request), request));
}

void Session::forgetRefusal() {
    m_refusal.reset();
    m_recentRenewals.clear();
}

Task<Reply> Session::send(Request request) {
    const std::shared_ptr<void> kept = turn() != nullptr ? turn()->keep() : nullptr;
    SignIn current = co_await open(request.stop);
    for (int renewals = 0;; ++renewals) {
        Request outgoing = request;
        outgoing.headers.emplace_back("X-Tableau-Auth", current.token.toLatin1());
        auto [reply, error] = co_await attempt(m_transport.send(locate(current, request), outgoing));
        if (!error) {
            co_return reply;
        }
        if (error->status() != 401) {
            throw Error(*error);
        }
        // A missing scope looks just like an ended session, but survives a fresh sign-in.
        if (renewals == (usesJwt(m_connection) ? 1 : 3)) {
            throw error->isGatewayRefusal() && !request.json ? *error : withScopeNamed(lostSession(), request, current);
        }
        current = co_await replace(current.token, request.stop);
    }
}

Task<XmlNode> Session::xml(Request request) {
    XmlNode root;
    request.parse = [&root](const QByteArray& body) { root = parseXml(body); };
    co_await send(request);
    co_return root;
}

Task<QJsonObject> Session::json(Request request) {
    QJsonObject root;
    request.json = true;
    request.parse = [&root](const QByteArray& body) { root = parseJsonObject(body); };
    co_await send(request);
    co_return root;
}

Task<Deployment> Session::deployment(std::stop_token stop) {
    if (isCloudHost(m_connection.server)) {
        co_return Deployment::Cloud;
    }
    if (!m_deployment) {
        constexpr int unsupportedOnCloud = 403069;
        const Request request{.base = Request::Base::Api, .path = "/sites", .query = {{"pageSize", "1"}}, .stop = stop};
        const auto [reply, error] = co_await attempt(send(request));
        if (error && error->fault() != Fault::Refused && error->fault() != Fault::MissingScope) {
            throw Error(*error);
        }
        m_deployment = error && error->code() == unsupportedOnCloud ? Deployment::Cloud : Deployment::Server;
    }
    co_return *m_deployment;
}

Task<SignIn> Session::replace(QString staleToken, std::stop_token stop) {
    const Gate::Ticket alone = co_await m_signingIn.enter(Priority::Interactive, stop);
    if (m_current && m_current->token != staleToken) {
        co_return std::as_const(*m_current);
    }
    if (m_refusal) {
        throw Error(*m_refusal);
    }
    validate(m_connection);

    bool wasAnotherSitesTurn = false;
    std::shared_ptr<void> kept;
    if (turn() != nullptr) {
        wasAnotherSitesTurn = co_await turn()->take(stop);
        kept = turn()->keep();
    }
    std::shared_ptr<void> lock;
    if (m_shared) {
        lock = co_await m_shared->lock(stop);
        const std::optional<SignIn> theirs = co_await m_shared->load(stop);
        if (theirs && theirs->token != staleToken) {
            m_transport.redactor().add(theirs->token);
            m_current = theirs;
            co_return *theirs;
        }
    }
    if (m_secrets.signIn.isEmpty()) {
        throw Error(
            Fault::Keychain,
            Tr::tr(
                "This profile's secret is not in the keychain. Enter it in the connection's settings. On the command "
                "line, you can set TABWARDEN_TOKEN_SECRET, TABWARDEN_PASSWORD or TABWARDEN_SECRET_VALUE instead."));
    }
    if (m_current && !wasAnotherSitesTurn) {
        m_recentRenewals.removeIf([](const QDeadlineTimer& timer) { return timer.hasExpired(); });
        if (m_recentRenewals.size() >= maxRenewals || m_connection.method == SignInMethod::ReadyJwt) {
            throw lostSession();
        }
        m_recentRenewals << QDeadlineTimer(renewalWindow);
    }
    // Asked each time, since a server can be upgraded while a shared sign-in lives on.
    const ServerInfo server = co_await discoverServer(&m_transport, m_connection, stop);
    const auto [fresh, error] = co_await attempt(signIn(&m_transport, m_connection, m_secrets.signIn, server, stop));
    if (error) {
        // Repeated bad sign-ins lock an account.
        if (error->fault() == Fault::SignInRefused || error->fault() == Fault::WrongSite) {
            m_refusal = error;
        }
        throw Error(*error);
    }
    qCDebug(logSession).noquote() << (m_current ? "Signed in again, API" : "Signed in, API")
                                  << server.apiVersion.toString();
    m_transport.redactor().add(fresh.token);
    m_current = fresh;
    if (m_shared) {
        co_await m_shared->save(fresh, stop);
    }
    co_return fresh;
}

Error Session::lostSession() const {
    constexpr int code = 401002;
    switch (m_connection.method) {
    case SignInMethod::Token:
        return {Fault::SessionTaken,
                Tr::tr("Tableau keeps ending the session (error 401002). A token allows one sign-in at a time, so "
                       "another client is probably using %1. Create a second token for Tabwarden, and one for each "
                       "unattended job.")
                    .arg(inQuotes(m_connection.tokenName)),
                401, code};
    case SignInMethod::Password:
        return {Fault::SessionTaken,
                Tr::tr("Tableau keeps ending the session (error 401002). Check that no proxy removes the "
                       "X-Tableau-Auth header."),
                401, code};
    case SignInMethod::ConnectedApp:
        return {Fault::MissingScope,
                Tr::tr("This request is not allowed for the connected app (error 401002): a scope is missing, or no "
                       "scope allows the request. Add the scope, or use a personal access token."),
                401, code};
    case SignInMethod::ReadyJwt:
        break;
    }
    return {Fault::MissingScope,
            Tr::tr("The JWT lacks the scope for this request, or its session has ended (error 401002). Get a fresh JWT "
                   "with that scope."),
            401, code};
}

QJsonObject parseJsonObject(const QByteArray& body) {
    const QJsonDocument document = QJsonDocument::fromJson(body);
    if (!document.isObject()) {
        throw Error(Fault::Malformed, Tr::tr("The reply was cut short or is not the JSON that was expected. A proxy or "
                                             "gateway may be in the way; try again."));
    }
    return document.object();
}

} // namespace tw
