#pragma once

#include <QStringList>
#include <QUrl>

#include <chrono>
#include <compare>
#include <optional>

namespace tw {

enum class SignInMethod {
    Token,
    Password,
    ConnectedApp,
    ReadyJwt, ///< A JWT that was issued by an external OAuth server.
};

QStringList splitScopes(const QString& text);

/// Where a site is and how to sign in to it, without the secrets.
struct Connection {
    QUrl server;
    QString site; ///< The content URL; empty for a Server's default site.
    SignInMethod method = SignInMethod::Token;
    QString tokenName;
    QString userName;
    QString clientId;
    QString secretId;
    QStringList scopes; ///< Empty for `defaultScopes`.
    QString apiVersion; ///< Empty to negotiate.
    QString caFile;     ///< PEM certificates trusted beside the system's.
    QUrl cloudManager;  ///< Empty unless activity events are wanted.
    QUrl proxy;         ///< The proxy's address, without its password. If empty, the system's proxy is used.
    /// The client certificate for a gateway that asks for one: a PKCS #12 file, or a PEM file that includes the key.
    QString clientCertificate;
    bool allowHttp = false;
    bool readOnly = false;
    /// If true, every sync also downloads and reads workbook and data source files.
    bool readsFiles = false;
    int parallel = 8;
    /// How long the first try of a request may wait without receiving anything.
    std::chrono::milliseconds timeout{30000};

    bool operator==(const Connection&) const = default;
};

struct Secrets {
    QString signIn; ///< The token's secret, the password, the connected app's secret value, or the ready JWT.
    QString cloudManager;
    QString proxy;
    QString certificate; ///< The passphrase of the client certificate.

    /// A copy in which each empty secret is taken from `other`.
    Secrets orElse(const Secrets& other) const;
};

/// Trims the spaces that come with a pasted token. A password is not trimmed, since it may really have spaces.
Secrets typedSecrets(SignInMethod method, Secrets typed);

/// The connection settings that also apply to hosts other than Tableau.
struct Route {
    QString caFile;
    QUrl proxy;
    QString proxyPassword;
};

Route routeOf(const Connection& connection, const Secrets& secrets);

/// Reads "host:port", or an http:// or socks5:// address. Empty text gives an empty address. Throws Fault::BadInput.
QUrl parseProxy(const QString& text);

struct Address {
    QUrl server;
    std::optional<QString> site;
};

/// Reads a host name or any address copied from a browser. Throws Fault::BadInput.
Address parseAddress(const QString& text);

/// Sets the server and site from what the user typed. If `site` is empty, the site in the address is used.
void setAddress(Connection& connection, const QString& address, const QString& site);

/// Throws Fault::BadInput, naming what is missing or unsafe.
void validate(const Connection& connection);

/// Throws Fault::ReadOnly if the connection is read-only.
void requireWritable(const Connection& connection);

bool isCloudHost(const QUrl& url);
/// Whether the URL is plain http to another computer.
bool isUnencrypted(const QUrl& url);
QUrl defaultCloudManager();

struct ApiVersion {
    int first = 0;
    int second = 0;

    /// Returns nothing unless the text looks like "3.27".
    static std::optional<ApiVersion> parse(const QString& text);
    QString toString() const { return QString("%1.%2").arg(first).arg(second); }
    auto operator<=>(const ApiVersion&) const = default;
};

/// Parses a user's address for a service other than Tableau. Throws Fault::BadInput unless it is https or on this
/// computer. The message does not repeat the address.
QUrl parseForeignAddress(const QString& text, const QString& what);

} // namespace tw
