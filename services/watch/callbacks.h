#pragma once

#include "services/core/httpserver.h"
#include "services/site/site.h"

#include <QMutex>

namespace tw {

struct Callback {
    QString eventType;
    QString siteId;
    QString resourceId;
    /// The same for a repeat.
    QString id;
};

/// Nothing unless it is a webhook call of Tableau's.
std::optional<Callback> callbackFrom(const QByteArray& body);

/// Takes Tableau's webhook calls at /tabwarden/SECRET, and stores each before it answers.
class CallbackListener {
public:
    static constexpr qsizetype shortestSecret = 24;
    static constexpr int callsPerMinute = 600;

    /// Throws Fault::BadInput if the secret is short or would not survive in an address.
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
    /// Strangers have an allowance of their own, so that they cannot use up Tableau's.
    std::array<int, 2> m_calls{};
    HttpServer m_server;
};

bool hasOpenCallbacks(Database& database);
/// Reads again, over REST, each item that a stored call named. Nothing else in a call is believed.
Task<> followUpCallbacks(Site* site, std::stop_token stop);

} // namespace tw
