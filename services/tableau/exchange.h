#pragma once

#include "services/tableau/request.h"

#include <QDateTime>
#include <QSslConfiguration>

class QNetworkAccessManager;

namespace tw {

/// The result of sending a request once.
struct Exchange {
    int status = 0;
    QByteArray body;
    QByteArray retryAfter;
    /// Pulse gives its error code in a header.
    int validationCode = 0;
    QUrl location;
    /// The time on the server's clock. Invalid if the reply has none.
    QDateTime date;
    /// Set if no complete reply arrived.
    std::optional<Error> failure;
};

struct ExchangeSettings {
    QUrl url;
    Milliseconds timeout;
    std::optional<QSslConfiguration> tls;
    /// The name of the proxy that the network manager uses, if any.
    QString proxy;
};

/// Sends a request exactly once: no retry, no redirect, and none of Qt's own silent resending of a write.
Task<Exchange> exchange(QNetworkAccessManager* manager, Request request, ExchangeSettings settings);

} // namespace tw
