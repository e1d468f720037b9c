#include "services/retiring/reclaiming.h"

#include "services/cache/query.h"
#include "services/cache/status.h"
#include "services/core/text.h"

namespace tw {
namespace {

using SeatState = Reclaiming::State;

/// The latest step that may have lowered a user's site role.
struct Lowering {
    QString planId;
    bool isDone = false;
    bool isUndone = false;
};

/// By the number of the wait.
QHash<qint64, Lowering> loweringsIn(Database& database) {
    QHash<qint64, Lowering> found;
    database.each(R"(
        SELECT retirement, plan_id,
            -- If the plan was killed, a sync may have seen the result.
            status = 'done' OR EXISTS (SELECT 1 FROM changes_rows c JOIN retirements r ON r.n = j.retirement
                WHERE c.id = j.id AND c.field = 'site_role' AND c.seen_at >= r.started_at AND c."after" = r.archive_id),
            EXISTS (SELECT 1 FROM journal_rows back
            WHERE back.id = j.id AND back.n > j.n AND back.status = 'done' AND back.action = 'role')
        FROM journal_facts j WHERE action = ? AND status IN ('done', 'unknown')
            AND id IN (SELECT id FROM retirements WHERE kind = 'user') ORDER BY n)",
                  {reclaimAction}, [&](qint64 wait, const QString& planId, bool isDone, bool isUndone) {
                      found[wait] = {planId, isDone, isUndone};
                  });
    return found;
}

/// Why the user keeps their licence. Empty if nothing says that they do.
QString whyReturned(const Reclaiming& each, const Lowering& lowering) {
    if (lowering.isDone || lowering.isUndone) {
        return Tr::tr("Reclaimed, and given back since.");
    }
    if (const QString signedIn = each.user[field::lastLogin]; signedIn > each.start.updatedAt) {
        return Tr::tr("They signed in on %1.").arg(signedIn.left(10));
    }
    if (each.user[field::siteRole] != each.start.version && !each.user[field::siteRole].isEmpty()) {
        return Tr::tr("Someone has given them another site role.");
    }
    return each.isSettled() ? Tr::tr("Their waiting period was ended.") : QString();
}

QString seatStateName(SeatState state) {
    return QStringList{"waiting", "due", "returned", "reclaimed", "gone"}[int(state)];
}

bool isWhollySynced(Database& database, const Kinds& kinds) {
    return std::ranges::none_of(streams(kinds),
                                [&](const Stream* each) { return statusOf(database, *each).isIncomplete(); });
}

} // namespace

QList<Reclaiming> latestReclaimings(Database& database) {
    const QList<Wait> waits = latestOf(allWaits(database, Kind::User));
    if (waits.isEmpty()) {
        return {};
    }
    const QHash<qint64, Lowering> lowerings = loweringsIn(database);
    const bool hasAllUsers = isWhollySynced(database, {Kind::User});
    QList<Reclaiming> all;
    for (const Wait& wait : waits) {
        Reclaiming& each = all.emplace_back(Reclaiming{wait, findRecord(database, {Kind::User, wait.start.id}),
                                                       wait.isDue() ? SeatState::Due : SeatState::Waiting});
        const Lowering lowering = lowerings.value(each.number);
        each.planId = lowering.planId;
        if (each.user.isNull() && hasAllUsers) {
            each.state = SeatState::Gone;
        } else if (each.user.isNull()) {
            each.state = each.isSettled() ? SeatState::Returned : each.state;
            each.state = lowering.isDone && !lowering.isUndone ? SeatState::Reclaimed : each.state;
            each.detail = Tr::tr("This user is not in the cache. Sync to find out what happened to them.");
        } else if (!each.planId.isEmpty() && !lowering.isUndone &&
                   each.user[field::siteRole] == each.round.destination) {
            each.state = SeatState::Reclaimed;
        } else {
            each.detail = whyReturned(each, lowering);
            each.state = each.detail.isEmpty() ? each.state : SeatState::Returned;
        }
    }
    return all;
}

void settleReclaimings(Store& store) {
    for (const Reclaiming& each : latestReclaimings(store.database())) {
        if (each.state == SeatState::Returned) {
            spare(store, each.start.id);
        }
    }
}

Stakes::Stakes(Database& database)
    : m_knowsContent(isWhollySynced(database, contentKinds + Kinds{Kind::Project, Kind::VirtualConnection})),
      m_knowsMail(isWhollySynced(database, {Kind::Subscription, Kind::DataAlert, Kind::AlertRecipient})) {
    for (const Stream* each : streams(contentKinds + Kinds{Kind::Project, Kind::VirtualConnection})) {
        database.each("SELECT owner_id, count(*) FROM " + each->table + " GROUP BY 1", {},
                      [this](const QString& user, qint64 count) { m_owned[user] += count; });
    }
    database.each(R"(
        SELECT person, count(*) FROM (
            SELECT user_id AS person, id, suspended FROM subscriptions_rows
            UNION SELECT owner_id, id, suspended FROM data_alerts_rows
            UNION SELECT r.id, a.id, a.suspended FROM alert_recipients_rows r JOIN data_alerts_rows a ON a.id = r.parent_id)
        WHERE suspended IS NOT 1 GROUP BY 1)",
                  {}, [this](const QString& user, qint64 count) { m_received[user] = count; });
}

std::optional<bool> Stakes::hasAny(const QString& userId) const {
    const bool isFound = m_owned.contains(userId) || m_received.contains(userId);
    return isFound || (m_knowsContent && m_knowsMail) ? std::optional(isFound) : std::nullopt;
}

Report reclaimingsReport(Database& database) {
    Report report{.table = {Columns()
                                .item()
                                .name()
                                .time("due", Tr::tr("Due"))
                                .as(Look::Date)
                                .state("state", Tr::tr("State"))
                                .time("warned_at", Tr::tr("Warned"))
                                .text("earlier_site_role", Tr::tr("Role when warned"))
                                .as(Look::Role)
                                .text("new_site_role", Tr::tr("New role"))
                                .as(Look::Role)
                                .time("last_login_at", Tr::tr("Last sign-in"))
                                .number("owns", Tr::tr("Owns"))
                                .number("receives", Tr::tr("Receives"))
                                .text("detail", Tr::tr("Detail"))
                                .hidden("plan_id")},
                  .brief = {"name", "state", "due", "warned_at", "earlier_site_role", "new_site_role", "owns",
                            "receives", "detail"}};
    const Stakes stakes(database);
    QMap<SeatState, int> counts;
    for (const Reclaiming& each : latestReclaimings(database)) {
        ++counts[each.state];
        report.table.rows.append({kindName(Kind::User), each.start.id, each.start.name,
                                  each.round.due.toString(Qt::ISODate), seatStateName(each.state), each.startedAt,
                                  each.start.version, each.round.destination, orNull(each.user[field::lastLogin]),
                                  stakes.owns(each.start.id), stakes.receives(each.start.id), orNull(each.detail),
                                  orNull(each.planId)});
    }
    std::ranges::stable_sort(report.table.rows, std::greater(),
                             [](const QVariantList& row) { return row[3].toString(); });
    if (counts.isEmpty()) {
        report.summary = Tr::tr("Nobody has been warned yet.");
        return report;
    }
    report.summary = Tr::tr("%L1 waiting, %L2 due, %L3 returned and %L4 reclaimed, as of the last sync.")
                         .arg(counts.value(SeatState::Waiting))
                         .arg(counts.value(SeatState::Due))
                         .arg(counts.value(SeatState::Returned))
                         .arg(counts.value(SeatState::Reclaimed));
    addCoverage(database, report, {Kind::User});
    return report;
}

} // namespace tw
