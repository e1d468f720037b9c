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
            joinSentences({Tr::tr("Who opens views is not known, since this site gives no events. They come from "
                                  "Admin Insights or Cloud Manager, which only Tableau Cloud has."),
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
        m_caveat = joinSentences({Tr::tr("The site's events begin on %1.").arg(events.beginning.left(10)), m_caveat});
    }
}

Report audienceReport(Database& database, const QString& itemId, int days) {
    const Audiences audiences(database, {itemId}, days);
    const QMap<QString, Audiences::Member> members = audiences.of(itemId);
    Report report{
        .table = {{"user_id", "email", "views", "last_viewed_at", "subscribed", "alerted", "kind", "id", "name"}},
        .brief = {"name", "views", "last_viewed_at", "subscribed", "alerted"},
        .caveat = audiences.caveat(),
        .incomplete = !audiences.knowsSubscribers() || !audiences.knowsAlerted()};
    const auto ifKnown = [](bool isSo, bool isKnown) { return isSo || isKnown ? QVariant(isSo) : QVariant(); };
    for (const auto& [id, member] : members.asKeyValueRange()) {
        const Record user = findRecord(database, {Kind::User, id});
        report.table.rows.append({id, orNull(mailAddressOf(user)), audiences.knowsViewers() ? member.views : QVariant(),
                                  orNull(member.lastViewedAt), ifKnown(member.subscribed, audiences.knowsSubscribers()),
                                  ifKnown(member.alerted, audiences.knowsAlerted()), kindName(Kind::User), id,
                                  orNull(personName(user))});
    }
    std::ranges::stable_sort(report.table.rows, std::greater(),
                             [](const QVariantList& row) { return row[2].toLongLong(); });
    if (audiences.knowsViewers()) {
        report.summary = Tr::tr("%Ln person(people) opened it in the last %1 days, or get(s) it by mail.", nullptr,
                                int(members.size()))
                             .arg(days);
    } else {
        report.brief = {"name", "subscribed", "alerted"};
        report.summary =
            Tr::tr("%Ln person(people) get(s) it by a subscription or an alert.", nullptr, int(members.size()));
    }
    return report;
}

Report withAudience(Database& database, Report report) {
    const qsizetype kind = report.table.keys.indexOf("kind");
    const qsizetype id = report.table.keys.indexOf("id");
    const auto hasAudience = [kind](const QVariantList& row) {
        static const QStringList kinds{"workbook", "view", "sheet", "dashboard"};
        return kinds.contains(row[kind].toString());
    };
    QStringList ids;
    for (const QVariantList& row : std::as_const(report.table.rows)) {
        if (hasAudience(row)) {
            ids << row[id].toString();
        }
    }
    const Audiences audiences(database, ids);
    for (QVariantList& row : report.table.rows) {
        const QMap<QString, Audiences::Member> members = audiences.of(row[id].toString());
        const auto count = [&, applies = hasAudience(row)](bool isKnown, auto how) {
            return applies && isKnown ? QVariant(qint64(std::ranges::count_if(members, how))) : QVariant();
        };
        row << count(audiences.knowsViewers(), &Audiences::Member::views)
            << count(audiences.knowsSubscribers(), &Audiences::Member::subscribed)
            << count(audiences.knowsAlerted(), &Audiences::Member::alerted);
    }
    const QStringList added{"viewers", "subscribers", "alerted"};
    report.table.keys << added;
    for (const QString& key : added.mid(audiences.knowsViewers() ? 0 : 1)) {
        report.brief.insert(report.brief.indexOf("location"), key);
    }
    if (!ids.isEmpty() && !audiences.knowsViewers()) {
        report.summary =
            joinSentences({report.summary, Tr::tr("Who opens them is not known: the site gives no events.")});
    }
    return report;
}

} // namespace tw
