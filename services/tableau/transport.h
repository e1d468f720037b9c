#pragma once

#include "services/core/redactor.h"
#include "services/tableau/connection.h"
#include "services/tableau/exchange.h"
#include "services/tableau/throttle.h"

#include <QDateTime>
#include <QNetworkProxy>
#include <QObject>

namespace tw {

/// Sends all HTTP requests. It owns the queue, time-outs, retries, throttling and redirects.
class Transport : public QObject {
    Q_OBJECT
public:
    enum class Redirects {
        SameOrigin, ///< A redirect to another origin throws Fault::Redirected.
        Report,     ///< A redirect to another origin is returned as `Reply::elsewhere`.
    };

    explicit Transport(Connection connection);
    /// For hosts other than Tableau.
    explicit Transport(const Route& route);

    /// Sets the secrets for the proxy and the client certificate, and adds all the secrets to the redactor.
    void setSecrets(const Secrets& secrets);

    /// Returns a 2xx reply or throws. The request goes to `url`; its own path and query are ignored.
    Task<Reply> send(QUrl url, Request request, Redirects redirects = Redirects::SameOrigin);

    /// Secrets that are added to the redactor are removed from every error message, in case a server echoes them.
    Redactor& redactor() { return m_redactor; }
    Error concealed(const Error& error) const;
    /// How far the server's clock is ahead of this computer's, according to its replies. A difference under two minutes
    /// counts as none.
    std::chrono::seconds clockLead() const { return m_clockLead; }

signals:
    /// The server asked for a pause. Nothing is sent until then.
    void throttled(const QDateTime& until);

private:
    Task<Exchange> sendOnce(QUrl url, Request request, Milliseconds timeout);
    Error refusal(const QUrl& url, const Exchange& result);
    const QNetworkProxy& proxy(const QUrl& url);

    Connection m_connection;
    Secrets m_secrets;
    Throttle m_throttle;
    /// Idle network managers, the most recently used last. Each request in flight has its own manager, and so its own
    /// connection.
    QList<QNetworkAccessManager*> m_freeManagers;
    std::optional<QSslConfiguration> m_tls;
    /// The proxy for each origin, cached because asking the system can be slow.
    QHash<QString, QNetworkProxy> m_proxies;
    Redactor m_redactor;
    std::chrono::seconds m_clockLead{0};
};

} // namespace tw
