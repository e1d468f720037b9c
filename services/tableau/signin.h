#pragma once

#include "services/tableau/transport.h"

#include <QDateTime>

// Finding the server's version, and signing in once.
namespace tw {

struct ServerInfo {
    /// The address after following safe redirects: to https on the same host, or from Tableau Cloud to a pod.
    QUrl address;
    ApiVersion apiVersion;
    QString productVersion;
};

struct SignIn {
    ServerInfo server;
    QString token;
    QString siteId;
    QString userId;
};

Task<ServerInfo> discoverServer(Transport* transport, Connection connection, std::stop_token stop);

/// If Tableau refuses the sign-in, the error carries advice for that cause, and the sign-in is never retried.
Task<SignIn> signIn(Transport* transport, Connection connection, QString secret, ServerInfo server,
                    std::stop_token stop);

/// Makes a connected app's token, which is valid for one sign-in within five minutes.
QString makeJwt(const Connection& connection, const QString& secret, const QDateTime& now);

} // namespace tw
