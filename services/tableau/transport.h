#pragma once

#include "services/tableau/connection.h"
#include "services/tableau/exchange.h"

#include <QDateTime>
#include <QDeadlineTimer>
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

    /// Returns a 2xx reply or throws. The request's path and query are not read; `url` is.
    Task<Reply> send(QUrl url, Request request, Redirects redirects = Redirects::SameOrigin);

    /// Keeps the text out of every error message, should a server echo it.
    void conceal(const QString& secret);
    Error concealed(const Error& error) const;

signals:
    /// Tableau asked for a pause. Nothing is sent until then.
    void throttled(const QDateTime& until);

private:
    struct Lane {
        QNetworkAccessManager* manager = nullptr;
        int busy = 0;
    };

    Task<Exchange> sendOnce(QUrl url, Request request, Milliseconds timeout);
    void pause(const Exchange& refusal);
    void noteSuccess();
    std::optional<QSslConfiguration> tls();

    Connection m_connection;
    Gate m_gate;
    std::vector<Lane> m_lanes;
    std::optional<QSslConfiguration> m_tls;
    QDeadlineTimer m_pause{0};
    int m_pausesInARow = 0;
    int m_successesSincePause = 0;
    QStringList m_secrets;
};

} // namespace tw
