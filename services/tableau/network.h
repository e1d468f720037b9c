#pragma once

#include "services/core/error.h"
#include "services/tableau/connection.h"

#include <QNetworkProxy>
#include <QSslConfiguration>
#include <QSslError>

class QNetworkReply;

// Certificates and proxies, and the error messages for when they fail.
namespace tw {

/// The TLS configuration for these files, or nothing if the system's settings are enough. Throws Fault::BadInput if a
/// file cannot be read.
std::optional<QSslConfiguration> tlsFor(const QString& caFile, const QString& clientCertificate,
                                        const QString& passphrase);

/// The route's own proxy, or else the system's.
QNetworkProxy proxyFor(const Route& route, const QUrl& url);
/// "host:port", or empty for a direct connection.
QString proxyName(const QNetworkProxy& proxy);

/// The network error of a reply. Nothing if a complete reply arrived, whatever its HTTP status.
std::optional<Error> networkFailure(const QNetworkReply& reply, int status, const QList<QSslError>& tlsErrors,
                                    const QString& proxy);

} // namespace tw
