#include "services/cache/audience.h"

#include "services/cache/status.h"
#include "services/core/text.h"

namespace tw {
namespace {

/// Pairs each item that was asked about with itself and with each of its views.
const QString withParts = R"(
    WITH parts (item, part) AS (
        SELECT value, value FROM json_each(?1)
        UNION SELECT j.value, v.id FROM json_each(?1) j JOIN views_rows v ON v.workbook_id = j.value) )";

/// A site's events, from one of the two places that can have them.
struct EventSource {
    /// For the item, the user, a count and the latest time, since ?2.
    QString visits;
    /// The time of its first event. Empty if the site gives none.
    QString beginning;
};

EventSource eventSourceOf(Database& database) {
    const StreamStatus insights = statusOf(database, stream(Kind::Visit));
    // A sync stores the oldest days first.
    const QString firstVisit =
        database
            .value("SELECT min(d.key) FROM (SELECT days FROM visits_rows ORDER BY n LIMIT 100) e, json_each(e.days) d")
            .toString();
    if (insights.state == StreamState::Complete && !firstVisit.isEmpty()) {
        return {R"(SELECT p.item, u.id, sum(d.value), max(e.last_viewed_at)
                   FROM parts p CROSS JOIN visits_rows e ON e.id = p.part CROSS JOIN json_each(e.days) d
                   JOIN users_rows u ON u.name = e.user_name COLLATE NOCASE WHERE d.key >= substr(?2, 1, 10) GROUP BY 1, 2)",
                firstVisit};
    }
    return {R"(SELECT p.item, e.actor_id, count(*), max(e.event_time) FROM parts p CROSS JOIN activity_events_rows e
               ON e.name = 'hist_access_view' AND json_extract(e.payload, '$.viewLuid') = +p.part
               WHERE e.event_time >= ?2 AND e.actor_id NOT NULL GROUP BY 1, 2)",
            database
                .value("SELECT min(event_time) FROM activity_events_rows WHERE name = 'hist_access_view' AND "
                       "json_extract(payload, '$.viewLuid') > ''")
                .toString()};
}

bool areComplete(Database& database, const Kinds& kinds) {
    return std::ranges::none_of(kinds, [&](Kind kind) { return statusOf(database, stream(kind)).isIncomplete(); });
}

} // namespace

Audiences::Audiences(Database& database, const QStringList& itemIds, int days)
    : m_knowsSubscribers(areComplete(database, {Kind::Subscription, Kind::View})),
      m_knowsAlerted(areComplete(database, {Kind::DataAlert, Kind::AlertRecipient, Kind::View})),
      m_caveat(coverageOf(database, streams(audienceKinds)).caveat) {
    database.each(
        withParts + "SELECT p.item, s.user_id FROM parts p JOIN subscriptions_rows s ON s.content_id = p.part "
                    "WHERE s.user_id NOT NULL",
        {itemIds}, [this](const QString& item, const QString& user) { m_members[item][user].subscribed = true; });
    database.each(withParts + "SELECT p.item, r.id FROM parts p JOIN data_alerts_rows a ON a.view_id = p.part "
                              "JOIN alert_recipients_rows r ON r.parent_id = a.id",
                  {itemIds},
                  [this](const QString& item, const QString& user) { m_members[item][user].alerted = true; });

    const EventSource events = eventSourceOf(database);
    m_knowsViewers = !events.beginning.isEmpty();
    if (!m_knowsViewers) {
        m_caveat =
            joinSentences({Tr::tr("Who opens views is not known, because this site provides no activity events. Those "
                                  "come from Admin Insights or Cloud Manager, which only Tableau Cloud has."),
                           m_caveat});
        return;
    }
    const QDateTime since =
        QDateTime::currentDateTimeUtc().addDays(-days).addSecs(statusOf(database, stream(Kind::View)).clockLead);
    database.each(withParts + events.visits, {itemIds, isoTime(since)},
                  [this](const QString& item, const QString& user, qint64 views, const QString& last) {
                      m_members[item][user].views = views;
                      m_members[item][user].lastViewedAt = last;
                  });
    // A week's margin, for days on which nobody came.
    if (events.beginning > isoTime(since.addDays(7))) {
        m_caveat = joinSentences({Tr::tr("The site's activity events begin on %1, so earlier visits are not counted.")
                                      .arg(events.beginning.left(10)),
                                  m_caveat});
    }
}

} // namespace tw
