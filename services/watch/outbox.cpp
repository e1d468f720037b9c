#include "services/watch/outbox.h"

#include "services/core/processlock.h"
#include "services/core/text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QUuid>

namespace tw {
namespace {

/// With pauses that double from a minute up to six hours, this is about three days.
constexpr int mostAttempts = 20;

/// Returns why it failed, in words that cannot hold the address; empty if it arrived.
Task<QString> post(Transport* transport, QString channel, QUrl address, Event event, QString site,
                   std::stop_token stop) {
    Request request{.method = "POST",
                    .headers = {{"Idempotency-Key", event.id.toLatin1()}},
                    .body = messageFor(channel, event, site),
                    .json = true,
                    .isForeign = true,
                    .isWrite = true,
                    .stop = stop};
    if (const QString authorization = qEnvironmentVariable("TABWARDEN_NOTIFY_AUTHORIZATION").simplified();
        channel == "json" && !authorization.isEmpty()) {
        request.headers.emplace_back("Authorization", authorization.toUtf8());
    }
    const auto [reply, error] = co_await attempt(transport->send(address, request));
    throwIfStopped(stop);
    if (!error) {
        co_return QString();
    }
    co_return error->status() != 0
        ? Tr::tr("The receiver answered HTTP %1. If that lasts, check its address.").arg(error->status())
        : (error->fault() == Fault::Tls ? Tr::tr("No secure connection to the receiver could be made.")
                                        : Tr::tr("The receiver could not be reached, or did not answer."));
}

Task<QString> deliverTo(Site* site, QString channel, QUrl address, std::stop_token stop) {
    Transport transport({.caFile = site->connection().caFile});
    const QStringList ids = site->database().texts(
        "SELECT id FROM outbox_rows WHERE target = ? AND state = 'pending' AND next_try_at <= ? ORDER BY n",
        {channel, isoNow()});
    const QString siteName = site->connection().server.host() + '/' + site->connection().site;
    for (const QString& id : ids) {
        const QString problem =
            co_await post(&transport, channel, address, eventById(site->database(), id), siteName, stop);
        const auto noted = site->cache().write([=](Store& store) {
            store.database().run(R"(
                UPDATE outbox_rows SET attempts = attempts + 1, detail = ?1,
                    state = CASE WHEN ?1 IS NULL THEN 'delivered' WHEN attempts + 1 >= ?2 THEN 'failed' ELSE 'pending' END,
                    next_try_at = iif(?1 IS NULL, NULL, strftime('%Y-%m-%dT%H:%M:%SZ', 'now', min(1 << attempts, 360) || ' minutes'))
                WHERE id = ?3 AND target = ?4)",
                                 {orNull(problem), mostAttempts, id, channel});
            store.touch("outbox");
        });
        co_await noted;
        if (!problem.isEmpty()) {
            co_return Tr::tr("A notification to %1 is waiting. %2").arg(channel, problem);
        }
    }
    co_return QString();
}

} // namespace

void fillOutbox(Store& store, const QStringList& channels) {
    for (const QString& channel : channels) {
        for (const Event& event : takeNewEvents(store, channel)) {
            store.database().run("INSERT OR IGNORE INTO outbox_rows (id, target, state, attempts, next_try_at) VALUES "
                                 "(?, ?, 'pending', 0, ?)",
                                 {event.id, channel, isoNow()});
            store.touch("outbox");
        }
    }
}

Task<QStringList> deliverOutbox(Site* site, Channels channels, std::stop_token stop) {
    // If another process holds it, that one is delivering.
    const auto [lock, busy] =
        co_await attempt(lockAcrossProcesses(site->cache().path() + ".outbox-lock", Milliseconds(0), QString(), stop));
    QStringList problems;
    for (const QString& channel : lock ? channels.keys() : QStringList()) {
        problems << co_await deliverTo(site, channel, channels[channel], stop);
    }
    problems.removeAll(QString());
    co_return problems;
}

Task<> sendTestMessage(QString channel, QUrl address, std::stop_token stop) {
    Transport transport({});
    const Event event{QUuid::createUuid().toString(QUuid::WithoutBraces), "test", Tr::tr("Test from Tabwarden"),
                      Tr::tr("Notifications will arrive here."),          {},     isoNow()};
    if (const QString problem = co_await post(&transport, channel, address, event, QString(), stop);
        !problem.isEmpty()) {
        throw Error(Fault::Refused, channel + ": " + problem);
    }
}

QByteArray messageFor(const QString& channel, const Event& event, const QString& site) {
    QStringList lines{event.title, event.detail, site + " · " + event.id};
    lines.removeAll(QString());
    QJsonObject message{{"id", event.id},
                        {"type", event.type},
                        {"title", event.title},
                        {"detail", event.detail},
                        {"item_id", event.itemId},
                        {"occurred_at", event.occurredAt},
                        {"site", site}};
    // Names come from the site, so they must not become mentions, links or markup.
    if (channel == "slack") {
        message = {{"text", lines.join('\n').replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")},
                   {"mrkdwn", false},
                   {"parse", "none"},
                   {"unfurl_links", false}};
    } else if (channel == "teams") {
        QJsonArray body;
        for (const QString& line : lines) {
            body << QJsonObject{
                {"type", "RichTextBlock"},
                {"inlines",
                 QJsonArray{QJsonObject{
                     {"type", "TextRun"}, {"text", line}, {"weight", body.isEmpty() ? "Bolder" : "Default"}}}}};
        }
        const QJsonObject card{{"type", "AdaptiveCard"}, {"version", "1.4"}, {"body", body}};
        message = {{"type", "message"},
                   {"attachments", QJsonArray{QJsonObject{{"contentType", "application/vnd.microsoft.card.adaptive"},
                                                          {"content", card}}}}};
    }
    return QJsonDocument(message).toJson(QJsonDocument::Compact);
}

} // namespace tw
