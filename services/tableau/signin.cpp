#include "services/tableau/signin.h"

#include "services/core/text.h"
#include "services/tableau/scopes.h"
#include "services/tableau/xml.h"

#include <QCryptographicHash>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QMessageAuthenticationCode>
#include <QRegularExpression>
#include <QUuid>

namespace tw {
namespace {

constexpr ApiVersion newestKnownVersion{3, 30};
constexpr int maxMoves = 3;

Error notTableau(const QUrl& server) {
    return {Fault::NotTableau,
            Tr::tr("%1 is not a Tableau server, or its REST API is off or behind a sign-in page. Paste the "
                   "address that your browser shows when you are in Tableau.")
                .arg(server.toString())};
}

/// Tableau answers these calls in XML, and a gateway with a page.
bool isOfAnotherApi(const Error& error) {
    return QJsonDocument::fromJson(error.body()).isObject();
}

/// For an error on the way to a sign-in. A page that is not found is most likely a wrong address.
Error explainAddress(const Error& error, const QUrl& server) {
    if (error.isGatewayRefusal() && error.status() != 404 && !isOfAnotherApi(error)) {
        return {Fault::NotTableau, error.message(), error.status()};
    }
    const Error wrong = notTableau(server);
    return error.status() == 0
               ? wrong
               : wrong.withMessage(
                     Tr::tr("The server answered HTTP %1. %2").arg(QString::number(error.status()), wrong.message()));
}

/// Credentials may follow a redirect only where they would be as safe as at the address the person gave.
QUrl movedTo(const QUrl& from, const QUrl& target) {
    QUrl origin = target.adjusted(QUrl::RemoveUserInfo | QUrl::RemovePath | QUrl::RemoveQuery | QUrl::RemoveFragment);
    const bool upgraded = from.scheme() == "http" && origin.host() == from.host();
    if (origin == from) {
        throw notTableau(from);
    }
    if (origin.scheme() != "https" || !(upgraded || (isCloudHost(from) && isCloudHost(origin)))) {
        throw Error(Fault::Redirected, Tr::tr("%1 redirects to %2, and Tabwarden did not follow the redirect. If that "
                                              "is your Tableau server, connect to it directly.")
                                           .arg(from.toString(), origin.toString()));
    }
    return origin;
}

XmlNode credentials(const Connection& connection, const QString& secret) {
    XmlNode node{.name = "credentials",
                 .children = {{.name = "site", .attributes = {{"contentUrl", connection.site}}}}};
    switch (connection.method) {
    case SignInMethod::Token:
        node.attributes = {{"personalAccessTokenName", connection.tokenName}, {"personalAccessTokenSecret", secret}};
        break;
    case SignInMethod::Password:
        node.attributes = {{"name", connection.userName}, {"password", secret}};
        break;
    case SignInMethod::ConnectedApp:
        node.attributes = {{"jwt", makeJwt(connection, secret, QDateTime::currentDateTimeUtc())}};
        break;
    case SignInMethod::ReadyJwt:
        node.attributes = {{"jwt", secret}};
        break;
    }
    return node;
}

QString credentialAdvice(SignInMethod method) {
    switch (method) {
    case SignInMethod::Token:
        return Tr::tr("The token's name or secret is wrong, or the token has expired (tokens expire after 15 days "
                      "without use). Create a new one in Tableau under My Account Settings.");
    case SignInMethod::Password:
        return Tr::tr("The user name or password is wrong. Accounts with MFA or single sign-on need a personal access "
                      "token instead.");
    case SignInMethod::ConnectedApp:
        return Tr::tr("Check the connected app's ids and secret, that the app is enabled, the user name, and this "
                      "computer's clock.");
    case SignInMethod::ReadyJwt:
        break;
    }
    return Tr::tr("A JWT works only once, and only for a few minutes. Get a fresh one.");
}

Error explain(const Error& error, const Connection& connection, const ServerInfo& server) {
    if (error.fault() != Fault::Refused) {
        return error;
    }
    if (error.isGatewayRefusal() || isOfAnotherApi(error)) {
        return explainAddress(error, server.address);
    }
    const QString site =
        connection.site.isEmpty() ? Tr::tr("the default site") : Tr::tr("the site %1").arg(inQuotes(connection.site));
    const QString siteAdvice =
        Tr::tr("The site is the name after /site/ in your browser's address, not its display name.");
    const QString code = QString::number(error.code());
    static const QRegularExpression impossibleInSite(R"([\s/#?])");
    if (error.code() == 404000 || (error.status() == 401 && connection.site.contains(impossibleInSite))) {
        return {Fault::WrongSite, Tr::tr("Tableau does not know %1 (error %2). %3").arg(site, code, siteAdvice),
                error.status(), error.code()};
    }
    if (error.code() == 404001) {
        return {Fault::BadInput,
                Tr::tr("The server does not offer API version %1 (error %2). Leave the version out, and Tabwarden will "
                       "choose one that the server supports.")
                    .arg(server.apiVersion.toString(), code),
                error.status(), error.code()};
    }
    if (error.status() == 401) {
        return {Fault::SignInRefused,
                Tr::tr("Tableau refused the sign-in (error %1). %2 A wrong site causes the same error, and this "
                       "sign-in was for %3. %4")
                    .arg(code, credentialAdvice(connection.method), site, siteAdvice),
                error.status(), error.code()};
    }
    return {Fault::SignInRefused, Tr::tr("The sign-in failed. %1").arg(error.message()), error.status(), error.code()};
}

QByteArray base64Url(const QByteArray& bytes) {
    return bytes.toBase64(QByteArray::Base64UrlEncoding | QByteArray::OmitTrailingEquals);
}

} // namespace

Task<ServerInfo> discoverServer(Transport* transport, Connection connection, std::stop_token stop) {
    ServerInfo server{.address = connection.server};
    const std::optional<ApiVersion> pinned = ApiVersion::parse(connection.apiVersion);
    if (pinned) {
        server.apiVersion = *pinned;
        co_return server;
    }
    XmlNode info;
    const Request request{.tries = 3, .stop = stop, .parse = [&info](const QByteArray& body) {
                              info = parseXml(body).child("serverInfo");
                          }};
    for (int moves = 0; moves <= maxMoves; ++moves) {
        const auto [reply, error] = co_await attempt(
            transport->send(urlOf(server.address, "/api/2.4/serverinfo"), request, Transport::Redirects::Report));
        if (error) {
            const Fault fault = error->fault();
            throw fault == Fault::Malformed || fault == Fault::Refused || fault == Fault::OverLimit
                ? explainAddress(*error, server.address)
                : *error;
        }
        if (reply.elsewhere.isEmpty()) {
            break;
        }
        server.address = movedTo(server.address, reply.elsewhere);
    }
    const std::optional<ApiVersion> offered = ApiVersion::parse(info.child("restApiVersion").text);
    if (!offered) {
        throw notTableau(server.address);
    }
    server.apiVersion = std::min(*offered, newestKnownVersion);
    server.productVersion = info.child("productVersion").text;
    co_return server;
}

Task<SignIn> signIn(Transport* transport, Connection connection, QString secret, ServerInfo server,
                    std::stop_token stop) {
    constexpr int maxTries = 3;
    XmlNode answer;
    // Tried again here, not by the transport, because a JWT must be fresh each time.
    Request request{.method = "POST", .tries = 1, .stop = stop, .parse = [&answer](const QByteArray& body) {
                        answer = parseXml(body).child("credentials");
                    }};
    for (int tries = 1, moves = 0; moves <= maxMoves;) {
        const XmlNode given = credentials(connection, secret);
        transport->redactor().add(given.attribute("jwt"));
        request.body = writeXml({given});
        const QUrl url = urlOf(server.address, "/api/" + server.apiVersion.toString() + "/auth/signin");
        const auto [reply, error] = co_await attempt(transport->send(url, request, Transport::Redirects::Report));
        if (error && error->isTransient() && error->fault() != Fault::TimedOut && tries < maxTries) {
            co_await sleepFor(Milliseconds(500 * tries++), stop);
        } else if (error) {
            throw explain(*error, connection, server);
        } else if (reply.elsewhere.isEmpty()) {
            break;
        } else {
            server.address = movedTo(server.address, reply.elsewhere);
            ++moves;
        }
    }
    const SignIn result{server, answer.attribute("token"), answer.child("site").attribute("id"),
                        answer.child("user").attribute("id")};
    static const QRegularExpression headerSafe(R"(\A[!-~]+\z)");
    if (!result.token.contains(headerSafe) || result.siteId.isEmpty()) {
        throw notTableau(server.address);
    }
    co_return result;
}

QString makeJwt(const Connection& connection, const QString& secret, const QDateTime& now) {
    const qint64 seconds = now.toSecsSinceEpoch();
    const QJsonObject header{
        {"alg", "HS256"}, {"typ", "JWT"}, {"kid", connection.secretId}, {"iss", connection.clientId}};
    const QJsonObject claims{
        {"iss", connection.clientId},
        {"sub", connection.userName},
        {"aud", "tableau"},
        {"jti", QUuid::createUuid().toString(QUuid::WithoutBraces)},
        {"iat", seconds - 5},
        {"exp", seconds + 300},
        {"scp", QJsonArray::fromStringList(connection.scopes.isEmpty() ? defaultScopes() : connection.scopes)}};
    const QByteArray content = base64Url(QJsonDocument(header).toJson(QJsonDocument::Compact)) + '.' +
                               base64Url(QJsonDocument(claims).toJson(QJsonDocument::Compact));
    return QString::fromLatin1(
        content + '.' +
        base64Url(QMessageAuthenticationCode::hash(content, secret.toUtf8(), QCryptographicHash::Sha256)));
}

} // namespace tw
