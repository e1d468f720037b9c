#pragma once

#include "services/core/redactor.h"
#include "services/tableau/connection.h"
#include "services/tableau/exchange.h"
#include "services/tableau/throttle.h"

#include <QDateTime>
#include <QNetworkProxy>
#include <QObject>

namespace tw {

/// The one way out to the network. It owns the queue, time-outs, retries, throttling and redirects.
class Transport : public QObject {
    Q_OBJECT
public:
    enum class Redirects {
        SameOrigin, ///< Any other is Fault::Redirected.
        Report,     ///< Any other is returned as `Reply::elsewhere`.
    };

    explicit Transport(Connection connection);
    /// For hosts other than Tableau.
    explicit Transport(const Route& route);

    /// Takes those that the way to the server needs, and conceals them all.
    void setSecrets(const Secrets& secrets);

    /// Returns a 2xx reply or throws. The request's path and query are not read; `url` is.
    Task<Reply> send(QUrl url, Request request, Redirects redirects = Redirects::SameOrigin);

    /// What is added to it stays out of every error message, should a server echo it.
    Redactor& redactor() { return m_redactor; }
    Error concealed(const Error& error) const;
    /// How far the server's clock is ahead of this computer's, by its replies. Less than two minutes count as none.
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
    /// Each request in flight has a manager, and so a connection, to itself. These are free, the last used at the end.
    QList<QNetworkAccessManager*> m_freeManagers;
    std::optional<QSslConfiguration> m_tls;
    /// By origin, since asking the system can be slow.
    QHash<QString, QNetworkProxy> m_proxies;
    Redactor m_redactor;
    std::chrono::seconds m_clockLead{0};
};

} // namespace tw
