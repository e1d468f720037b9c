#include "services/watch/callbacks.h"

#include "services/core/text.h"

#include <QCryptographicHash>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QUuid>

namespace tw {
namespace {

QByteArray hashOf(const QString& text) {
    return QCryptographicHash::hash(text.toUtf8(), QCryptographicHash::Sha256);
}

QByteArray secretPathHash(const QString& secret) {
    static const QRegularExpression plain(R"(\A[A-Za-z0-9_-]+\z)");
    if (secret.size() < CallbackListener::shortestSecret || !secret.contains(plain)) {
        throw Error(Fault::BadInput,
                    Tr::tr("To listen for webhooks, set TABWARDEN_WEBHOOK_SECRET to %1 or more letters, digits, - or "
                           "_. `openssl rand -hex 24` generates a suitable secret.")
                        .arg(CallbackListener::shortestSecret));
    }
    return hashOf("/tabwarden/" + secret);
}

Task<> followUp(Site* site, QString id, ItemRef item, std::stop_token stop) {
    if (!item.isNull()) {
        // What Tableau will not show is left to the next sync.
        if (const auto [record, error] = co_await attempt(site->refresh(item, stop));
            error && error->fault() != Fault::Refused) {
            throw Error(*error);
        }
    }
    const auto noted = site->cache().write([id](Store& store) {
        store.database().run("UPDATE callbacks SET handled_at = ? WHERE id = ?", {isoNow(), id});
    });
    co_await noted;
}

} // namespace

std::optional<Callback> callbackFrom(const QByteArray& body) {
    static const QRegularExpression word(R"(\A[A-Za-z-]{1,60}\z)");
    const QJsonObject json = QJsonDocument::fromJson(body).object();
    const QUuid resource = QUuid::fromString(json["resource_luid"].toString());
    Callback callback{json["event_type"].toString(), json["site_luid"].toString().toLower(),
                      resource.toString(QUuid::WithoutBraces)};
    if (resource.isNull() || !callback.eventType.contains(word)) {
        return std::nullopt;
    }
    callback.id = QString::fromLatin1(
        hashOf(callback.eventType + callback.resourceId + json["created_at"].toString()).left(16).toHex());
    return callback;
}

CallbackListener::CallbackListener(Cache& cache, QString siteId, const QString& secret,
                                   const HttpServer::Options& options)
    : m_cache(cache), m_siteId(std::move(siteId)), m_pathHash(secretPathHash(secret)),
      m_server(options, [this](const Call& call) { return answer(call); }) {}

Response CallbackListener::answer(const Call& call) {
    // Comparing hashes gives away nothing of the secret by its timing.
    const bool knowsSecret = hashOf(call.path) == m_pathHash;
    if (isOverRate(knowsSecret)) {
        return {.status = 429, .headers = {{"Retry-After", "60"}}};
    }
    if (!knowsSecret || call.method != "POST") {
        return {.status = 404};
    }
    const std::optional<Callback> callback = callbackFrom(call.body);
    if (!callback) {
        // Tableau's test of a webhook sends an empty object.
        return {.status = call.body.simplified().replace(' ', "") == "{}" ? 200 : 400};
    }
    if (callback->siteId != m_siteId) {
        return {.status = 400};
    }
    try {
        m_cache
            .write([callback](Store& store) {
                store.database().run("INSERT OR IGNORE INTO callbacks VALUES (?, ?, ?, ?, NULL)",
                                     {callback->id, callback->eventType, callback->resourceId, isoNow()});
            })
            .waitForFinished();
    } catch (const Error&) {
        return {.status = 503};
    }
    return {.status = 200};
}

bool CallbackListener::isOverRate(bool knowsSecret) {
    const QMutexLocker locker(&m_mutex);
    if (m_minute.hasExpired()) {
        m_minute.setRemainingTime(std::chrono::minutes(1));
        m_calls = {};
    }
    return ++m_calls[knowsSecret ? 1 : 0] > callsPerMinute;
}

bool hasOpenCallbacks(Database& database) {
    return !database.value("SELECT 1 FROM callbacks WHERE handled_at IS NULL").isNull();
}

Task<> followUpCallbacks(Site* site, std::stop_token stop) {
    const auto reading = site->cache().read([](Database& database) {
        QList<std::pair<QString, ItemRef>> found;
        database.each(
            "SELECT id, event_type, resource_id FROM callbacks WHERE handled_at IS NULL ORDER BY received_at", {},
            [&](const QString& id, const QString& type, const QString& resourceId) {
                static const QRegularExpression kind("workbook|datasource|view|user|admin");
                found.append(
                    {id, {findKind(kind.match(type.toLower()).captured().replace("admin", "user")), resourceId}});
            });
        return found;
    });
    const QList<std::pair<QString, ItemRef>> open = co_await reading;
    auto all = forEachIndex(open.size(), site->connection().parallel, [&](qsizetype index) {
        return followUp(site, open[index].first, open[index].second, stop);
    });
    co_await all;
}

} // namespace tw
