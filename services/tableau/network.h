#pragma once

#include "services/core/error.h"
#include "services/tableau/connection.h"

#include <QNetworkProxy>
#include <QSslConfiguration>
#include <QSslError>

class QNetworkReply;

// What lies between this computer and a host: certificates and proxies, and what to say when they fail.
namespace tw {

/// Nothing if the system's settings will do. Throws Fault::BadInput if a file cannot be read.
std::optional<QSslConfiguration> tlsFor(const QString& caFile, const QString& clientCertificate,
                                        const QString& passphrase);

/// The route's own or else the system's.
QNetworkProxy proxyFor(const Route& route, const QUrl& url);
/// "host:port", or empty for a direct connection.
QString proxyName(const QNetworkProxy& proxy);

/// Nothing if a whole reply arrived, whatever its status.
std::optional<Error> networkFailure(const QNetworkReply& reply, int status, const QList<QSslError>& tlsErrors,
                                    const QString& proxy);

} // namespace tw
