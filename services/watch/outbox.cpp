#include "services/watch/outbox.h"

#include "services/core/log.h"
#include "services/core/processlock.h"
#include "services/core/text.h"
#include "services/watch/tickets.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QUuid>

namespace tw {
namespace {

/// With pauses that double from a minute up to six hours, this is about three days.
constexpr int mostAttempts = 20;

/// A receiver that asks for a longer wait is left alone until a later round.
constexpr Milliseconds longestWaitInPlace{15'000};
constexpr int mostWaitsInPlace = 3;
/// Teams refuses a message over 28 KB, and JSON takes up to six bytes for a character.
constexpr qsizetype mostTitleCharacters = 500;
constexpr qsizetype mostDetailCharacters = 3500;

/// Slack takes one message a second, and Teams four.
Milliseconds gapFor(const QString& channel) {
    static const QHash<QString, int> gaps{{"slack", 1000}, {"teams", 300}};
    return Milliseconds(gaps.value(channel, 50));
}

QString shortened(const QString& text, qsizetype most) {
    if (text.size() <= most) {
        return text;
    }
    return text.first(text[most - 1].isHighSurrogate() ? most - 1 : most) + "…";
}

/// In words that cannot hold the secret part of the address.
QString describeFailure(const QString& channel, const Error& error) {
    return error.status() == 0 || ticketChannels.contains(channel)
               ? error.message()
               : Tr::tr("The receiver answered HTTP %1. If this continues, check its address and any credentials.")
                     .arg(error.status());
}

/// Returns nothing if it arrived.
Task<std::optional<Error>> post(Transport* transport, QString channel, QUrl address, Event event, QString site,
                                std::stop_token stop) {
    // A connection kept for the next message could be closed by the receiver just as that one is sent.
    Request request{.method = "POST",
                    .headers = {{"Idempotency-Key", event.id.toLatin1()}, {"Connection", "close"}},
                    .body = messageFor(channel, event, site),
                    .json = true,
                    .isForeign = true,
                    .isWrite = true,
                    .stop = stop};
    if (const QString authorization = qEnvironmentVariable("TABWARDEN_NOTIFY_AUTHORIZATION").simplified();
        channel == "json" && !authorization.isEmpty()) {
        request.headers.emplace_back("Authorization", authorization.toUtf8());
    }
    transport->redactor().addAddress(address);
    for (int waits = 0;; ++waits) {
        const auto [reply, error] = co_await attempt(transport->send(address, request));
        throwIfStopped(stop);
        qCDebug(logWatch) << "Posted" << event.id << "to" << channel << (error ? "in vain" : "");
        if (!error || !error->retryAfter() || *error->retryAfter() > longestWaitInPlace || waits == mostWaitsInPlace) {
            co_return error;
        }
        co_await sleepFor(*error->retryAfter(), stop);
    }
}

Task<QString> deliverTo(Site* site, QString channel, QUrl address, std::stop_token stop) {
    Transport transport(site->session().route());
    const auto tickets =
        ticketChannels.contains(channel) ? TicketSystem::open(channel, address, &transport, stop) : nullptr;
    const QString quietMark = "quiet_until:" + channel;
    const auto reading = site->cache().read([=](Database& database) {
        return database.texts(R"(
        SELECT id FROM outbox_rows WHERE target = ?1 AND state = 'pending' AND next_try_at <= ?2
            AND NOT EXISTS (SELECT 1 FROM marks WHERE name = ?3 AND value > ?2) ORDER BY n)",
                              {channel, isoNow(), quietMark});
    });
    const QStringList ids = co_await reading;
    const QString siteName = site->connection().server.host() + '/' + site->connection().site;
    for (const QString& id : ids) {
        if (id != ids.first()) {
            co_await sleepFor(gapFor(channel), stop);
        }
        const Event event = co_await site->ask(eventById, id);
        std::optional<Error> error;
        if (tickets) {
            error = co_await attempt(fileTicket(site, tickets.get(), channel, event));
            throwIfStopped(stop);
            // The ticket may have been made. No later event must look for it before a search can find it.
            if (error && !error->retryAfter()) {
                error->setRetryAfter(std::chrono::minutes(1));
            }
        } else {
            error = co_await post(&transport, channel, address, event, siteName, stop);
        }
        const QString problem = error ? describeFailure(channel, *error) : QString();
        const auto noted = site->cache().write([=](Store& store) {
            store.database().run(R"(
                UPDATE outbox_rows SET attempts = attempts + 1, detail = ?1,
                    state = CASE WHEN ?1 IS NULL THEN 'delivered' WHEN attempts + 1 >= ?2 THEN 'failed' ELSE 'pending' END,
                    next_try_at = iif(?1 IS NULL, NULL, strftime('%Y-%m-%dT%H:%M:%SZ', 'now', min(1 << attempts, 360) || ' minutes'))
                WHERE id = ?3 AND target = ?4)",
                                 {orNull(problem), mostAttempts, id, channel});
            if (error && error->retryAfter()) {
                const Milliseconds wait = std::min<Milliseconds>(*error->retryAfter(), std::chrono::days(1));
                store.database().run("REPLACE INTO marks VALUES (?, ?)",
                                     {quietMark, isoTime(QDateTime::currentDateTimeUtc().addMSecs(wait.count()))});
            }
        });
        co_await noted;
        if (!problem.isEmpty()) {
            co_return Tr::tr("A notification to %1 could not be delivered and is waiting. %2").arg(channel, problem);
        }
    }
    co_return QString();
}

} // namespace

void fillOutbox(Store& store, const QStringList& channels) {
    for (const QString& channel : channels) {
        for (const Event& event : takeNewEvents(store, channel)) {
            if (ticketChannels.contains(channel) && event.cause.isEmpty()) {
                continue;
            }
            store.database().run("INSERT OR IGNORE INTO outbox_rows (id, target, state, attempts, next_try_at) VALUES "
                                 "(?, ?, 'pending', 0, ?)",
                                 {event.id, channel, isoNow()});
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

Task<> sendTestMessage(QString channel, QUrl address, Route route, std::stop_token stop) {
    Transport transport(route);
    const Event event{QUuid::createUuid().toString(QUuid::WithoutBraces), "test", Tr::tr("Test from Tabwarden"),
                      Tr::tr("Notifications will arrive here."),          {},     isoNow()};
    std::optional<Error> error;
    if (ticketChannels.contains(channel)) {
        const std::unique_ptr<TicketSystem> tickets = TicketSystem::open(channel, address, &transport, stop);
        error = co_await attempt(tickets->check());
    } else {
        error = co_await post(&transport, channel, address, event, QString(), stop);
    }
    if (error) {
        throw Error(Fault::Refused, channel + ": " + describeFailure(channel, *error));
    }
}

QByteArray messageFor(const QString& channel, const Event& event, const QString& site) {
    QStringList lines{shortened(event.title, mostTitleCharacters), shortened(event.detail, mostDetailCharacters),
                      site + " · " + event.id};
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
