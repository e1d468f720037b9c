#pragma once

#include "services/core/httpserver.h"
#include "services/site/site.h"

#include <QMutex>

namespace tw {

struct Callback {
    QString eventType;
    QString siteId;
    QString resourceId;
    /// Identifies the call. A repeated delivery has the same id.
    QString id;
};

/// Parses a webhook call from Tableau. Nothing if the body is not one.
std::optional<Callback> callbackFrom(const QByteArray& body);

/// Receives Tableau's webhook calls at /tabwarden/SECRET, and stores each one before answering it.
class CallbackListener {
public:
    static constexpr qsizetype shortestSecret = 24;
    static constexpr int callsPerMinute = 600;

    /// Throws Fault::BadInput if the secret is too short, or has characters that are not safe in a URL.
    CallbackListener(Cache& cache, QString siteId, const QString& secret, const HttpServer::Options& options);

    int port() const { return m_server.port(); }

private:
    Response answer(const Call& call);
    bool isOverRate(bool knowsSecret);

    Cache& m_cache;
    QString m_siteId;
    QByteArray m_pathHash;
    QMutex m_mutex;
    QDeadlineTimer m_minute{0};
    /// The calls in this minute, without and with the secret. They are counted apart, so that strangers cannot use up
    /// Tableau's allowance.
    std::array<int, 2> m_calls{};
    HttpServer m_server;
};

bool hasOpenCallbacks(Database& database);
/// Reads again, over REST, each item that a stored call named. Nothing else in a call is trusted.
Task<> followUpCallbacks(Site* site, std::stop_token stop);

} // namespace tw
