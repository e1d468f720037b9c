#include "services/tableau/connection.h"

#include "services/core/error.h"
#include "services/core/loopback.h"
#include "services/core/text.h"

#include <QRegularExpression>

namespace tw {

QStringList splitScopes(const QString& text) {
    static const QRegularExpression separator(R"([\s,]+)");
    return text.split(separator, Qt::SkipEmptyParts);
}

Secrets Secrets::orElse(const Secrets& other) const {
    Secrets filled = *this;
    for (const auto member : {&Secrets::signIn, &Secrets::cloudManager, &Secrets::proxy, &Secrets::certificate}) {
        if ((filled.*member).isEmpty()) {
            filled.*member = other.*member;
        }
    }
    return filled;
}

Secrets typedSecrets(SignInMethod method, Secrets typed) {
    if (method != SignInMethod::Password) {
        typed.signIn = typed.signIn.trimmed();
    }
    typed.cloudManager = typed.cloudManager.trimmed();
    return typed;
}

Route routeOf(const Connection& connection, const Secrets& secrets) {
    return {connection.caFile, connection.proxy, secrets.proxy};
}

QUrl parseProxy(const QString& text) {
    const QString trimmed = text.trimmed();
    if (trimmed.isEmpty()) {
        return {};
    }
    const QUrl url(trimmed.contains("://") ? trimmed : "http://" + trimmed);
    if (!url.password().isEmpty()) {
        throw Error(Fault::BadInput, Tr::tr("A proxy's address is saved unencrypted, so it cannot hold a password. "
                                            "Give the address as user@host:port, and the password in its own field. On "
                                            "the command line, put the password in TABWARDEN_PROXY_PASSWORD."));
    }
    if (!url.isValid() || url.host().isEmpty() || url.port() < 0 ||
        (url.scheme() != "http" && url.scheme() != "socks5")) {
        throw Error(Fault::BadInput, Tr::tr("That is not a valid proxy address. Give its host and port, such as "
                                            "proxy.example.com:3128, with socks5:// before it for a SOCKS proxy."));
    }
    return url.adjusted(QUrl::RemovePath | QUrl::RemoveQuery | QUrl::RemoveFragment);
}

Address parseAddress(const QString& text) {
    const QString trimmed = text.trimmed();
    const QUrl url(trimmed.contains("://") ? trimmed : "https://" + trimmed);
    if (!url.isValid() || url.host().isEmpty() || (url.scheme() != "https" && url.scheme() != "http")) {
        // Not repeated in the message, since an address can hold a password.
        throw Error(Fault::BadInput,
                    Tr::tr("That is not a server address. Paste the address from your browser, such as "
                           "https://tableau.example.com/#/site/sales."));
    }
    Address address;
    address.server.setScheme(url.scheme());
    address.server.setHost(url.host());
    address.server.setPort(url.port() == (url.scheme() == "https" ? 443 : 80) ? -1 : url.port());

    // The sign-in page holds the site in its redirect parameter; share links hold it in the path.
    static const QRegularExpression inFragment("(?:^|=)/site/([^/?&]+)|[?&]site=([^/?&]+)");
    static const QRegularExpression inPath("^/t/([^/]+)");
    for (const auto& match : {inFragment.match(url.fragment(QUrl::FullyDecoded)), inPath.match(url.path())}) {
        if (match.hasMatch() && !address.site) {
            address.site = match.captured(match.lastCapturedIndex());
        }
    }
    return address;
}

void setAddress(Connection& connection, const QString& address, const QString& site) {
    const Address parsed = parseAddress(address);
    connection.server = parsed.server;
    connection.site = site.trimmed().isEmpty() ? parsed.site.value_or(QString()) : site.trimmed();
    if (connection.site.compare("default", Qt::CaseInsensitive) == 0) {
        connection.site.clear();
    }
}

void validate(const Connection& connection) {
    const auto require = [](bool condition, const QString& message) {
        if (!condition) {
            throw Error(Fault::BadInput, message);
        }
    };
    for (const QUrl& url : {connection.server, connection.cloudManager}) {
        require(connection.allowHttp || !isUnencrypted(url),
                Tr::tr("%1 uses plain http, so your secret would cross the network unencrypted. Use https, or allow "
                       "plain http in the connection's settings. On the command line, allow it with --allow-http or "
                       "TABWARDEN_ALLOW_HTTP=1.")
                    .arg(url.toString()));
    }
    require(!isCloudHost(connection.server) || !connection.site.isEmpty(),
            Tr::tr("Tableau Cloud needs a site. Give the name that follows /site/ in your browser's address."));
    require(connection.apiVersion.isEmpty() || ApiVersion::parse(connection.apiVersion),
            Tr::tr("%1 is not an API version. Give a version such as 3.27, or leave it empty.")
                .arg(inQuotes(connection.apiVersion)));
    const SignInMethod method = connection.method;
    require(method != SignInMethod::Token || !connection.tokenName.isEmpty(),
            Tr::tr("Give the name of the personal access token."));
    require((method != SignInMethod::Password && method != SignInMethod::ConnectedApp) ||
                !connection.userName.isEmpty(),
            Tr::tr("Give the user name to sign in as."));
    require(method != SignInMethod::ConnectedApp || (!connection.clientId.isEmpty() && !connection.secretId.isEmpty()),
            Tr::tr("Give the connected app's client id and secret id."));
}

void requireWritable(const Connection& connection) {
    if (connection.readOnly) {
        throw Error(Fault::ReadOnly,
                    Tr::tr("This profile is read-only, so nothing was sent. To make changes, use a "
                           "profile that is not read-only. On the command line, also check TABWARDEN_READ_ONLY."));
    }
}

bool isCloudHost(const QUrl& url) {
    return ('.' + url.host()).endsWith(".online.tableau.com");
}

bool isUnencrypted(const QUrl& url) {
    return url.scheme() == "http" && !isOnThisComputer(url);
}

QUrl defaultCloudManager() {
    return {"https://cloudmanager.tableau.com"};
}

std::optional<ApiVersion> ApiVersion::parse(const QString& text) {
    static const QRegularExpression pattern(R"(^(\d{1,3})\.(\d{1,3})$)");
    const auto match = pattern.match(text.trimmed());
    if (!match.hasMatch()) {
        return std::nullopt;
    }
    return ApiVersion{match.captured(1).toInt(), match.captured(2).toInt()};
}

QUrl parseForeignAddress(const QString& text, const QString& what) {
    const QUrl url(text.trimmed());
    if (!url.isValid() || url.host().isEmpty() || (url.scheme() != "https" && url.scheme() != "http") ||
        isUnencrypted(url)) {
        throw Error(
            Fault::BadInput,
            Tr::tr("%1 must be a full address that starts with https://. Plain http is allowed only for this computer.")
                .arg(what));
    }
    return url;
}

} // namespace tw
