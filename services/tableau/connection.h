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
    ReadyJwt, ///< One that an OAuth server made.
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
    QUrl proxy;         ///< With no password. Empty for the system's.
    /// For a gateway that asks for one: a PKCS #12 file, or PEM with the key in it.
    QString clientCertificate;
    bool allowHttp = false;
    bool readOnly = false;
    /// Every sync includes the stream of files.
    bool readsFiles = false;
    int parallel = 8;
    /// How long a request may be silent at its first try.
    std::chrono::milliseconds timeout{30000};

    bool operator==(const Connection&) const = default;
};

struct Secrets {
    QString signIn; ///< The token's secret, the password, the connected app's secret value, or the ready JWT.
    QString cloudManager;
    QString proxy;
    QString certificate; ///< The passphrase of the client certificate.

    /// With those of `other` in place of the empty ones.
    Secrets orElse(const Secrets& other) const;
};

/// Takes off the spaces that come with a pasted token. A password may really have some.
Secrets typedSecrets(SignInMethod method, Secrets typed);

/// The part of a connection that also holds for hosts other than Tableau.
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

/// Sets the server and site from what a person typed. With no site given, the one in the address counts.
void setAddress(Connection& connection, const QString& address, const QString& site);

/// Throws Fault::BadInput, naming what is missing or unsafe.
void validate(const Connection& connection);

/// Throws Fault::ReadOnly.
void requireWritable(const Connection& connection);

bool isCloudHost(const QUrl& url);
/// Plain http that leaves this computer.
bool isUnencrypted(const QUrl& url);
QUrl defaultCloudManager();

struct ApiVersion {
    int first = 0;
    int second = 0;

    /// Nothing unless the text is like "3.27".
    static std::optional<ApiVersion> parse(const QString& text);
    QString toString() const { return QString("%1.%2").arg(first).arg(second); }
    auto operator<=>(const ApiVersion&) const = default;
};

/// An address outside Tableau that a person gave. Throws Fault::BadInput, without repeating it, unless it is https or
/// on this computer.
QUrl parseForeignAddress(const QString& text, const QString& what);

} // namespace tw
