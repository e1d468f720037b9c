#include "services/today/leftovers.h"

#include "services/access/model.h"
#include "services/cache/connections.h"
#include "services/cache/query.h"
#include "services/core/text.h"
#include "services/domain/login.h"
#include "services/jobs/insight.h"
#include "services/retiring/reclaiming.h"
#include "services/retiring/retirement.h"

namespace tw {
namespace {

/// A message whose deadline passed longer ago than this is not brought up.
constexpr int daysOfInterestInADeadline = 30;

/// Whether the cache has read the item's connections since they were dropped, and each is embedded again or gone.
bool areEmbeddedAgain(Database& database, const Concern& concern, const Record& item) {
    const QString& connections = stream(connectionKindOf(item.kind())).name;
    const bool wasRead =
        !database
             .value("SELECT 1 FROM fetched WHERE stream = ? AND parent_id = ? AND fetched_at >= ? AND stamp = ?",
                    {connections, item.id(), concern.firstSeenAt, item[field::updatedAt]})
             .isNull();
    const bool wasEntered = !database
                                 .value("SELECT 1 FROM journal_rows WHERE id = ? AND n > ? AND action = "
                                        "'connection_update' AND status = 'done'",
                                        {item.id(), concern.facts["step"].toInteger()})
                                 .isNull();
    const QStringList dropped = concern.facts["logins"].toVariant().toStringList();
    bool isLacking = false;
    forEachDatabaseConnection(
        database,
        [&](const Record& connection) {
            isLacking = isLacking || (dropped.contains(Login::of(connection).key()) && !embedsAPassword(connection));
        },
        item.ref());
    return (wasRead || wasEntered) && !isLacking;
}

/// Why the item's refresh still fails after the step that changed its credentials. Empty if it does not.
QString whyStillFailing(Database& database, const Concern& concern, const Record& item, qint64 failures) {
    QString why = failures > 0 ? Tr::tr("Its task had failed %Ln time(s) in a row at the last sync. Run it again to "
                                        "see whether the new credentials work.",
                                        nullptr, int(failures))
                               : QString();
    // A refresh that Tabwarden started, such as the trial, does not count among the task's failures.
    database.each(
        R"(SELECT outcome, detail, ended_at FROM started_jobs_rows WHERE target_id = ? AND started_at >= ? AND outcome IN ('failed', 'succeeded')
                     ORDER BY n DESC LIMIT 1)",
        {concern.id, concern.firstSeenAt}, [&](const QString& outcome, const QString& detail, const QString& endedAt) {
            if (outcome == "succeeded") {
                why.clear();
            } else if (item[field::updatedAt] <= endedAt) {
                why = joinSentences({Tr::tr("The password may be wrong."), detail.simplified().left(300)});
            }
        });
    const int failedSteps =
        database
            .value(
                R"(SELECT count(*) FROM journal_rows WHERE status = 'failed' AND action = 'connection_update' AND n != ?1 AND plan_id = (SELECT plan_id FROM journal_rows WHERE n = ?1))",
                {concern.facts["step"].toInteger()})
            .toInt();
    return why.isEmpty() || failedSteps == 0
               ? why
               : joinSentences({why, Tr::tr("The plan left %Ln other connection(s) unchanged.", nullptr, failedSteps)});
}

qint64 openStepsOf(Database& database, const QString& planId) {
    return database
        .value(R"(SELECT count(*) FROM journal_rows WHERE plan_id = ?1 AND status IN ('planned', 'unknown')
                             AND NOT EXISTS (SELECT 1 FROM plans WHERE undoes = ?1))",
               {planId})
        .toLongLong();
}

QStringList ownersDueIn(Database& database, const QString& roundId, qint64& workbooks) {
    QStringList owners;
    for (const Retirement& each : latestRetirements(database)) {
        if (each.state == Retirement::State::Due && each.roundId() == roundId) {
            ++workbooks;
            owners << each.workbook[field::ownerName];
        }
    }
    owners.removeDuplicates();
    return owners;
}

/// Somebody has acted if their item has been changed or deleted since the message or, if it was about their account, if
/// they have signed in.
QStringList whoHasNotActed(Database& database, const QString& notice) {
    QStringList names;
    database.each(
        "SELECT kind, id, user_id, seen_at FROM notices_rows WHERE notice = ? AND status IN ('sent', 'drafted')",
        {notice}, [&](const QString& kind, const QString& id, const QString& userId, const QString& toldAt) {
            const Record item = findRecord(database, {findKind(kind), id});
            // A scheduled refresh marks an extract as modified, though its owner has done nothing.
            const Field<QString> changedAt =
                item[field::hasExtracts] == true ? field::lastPublishedAt : field::updatedAt;
            if (!item.isNull() && std::max(item[changedAt], item[field::lastLogin]) <= toldAt) {
                names << personName(findRecord(database, {Kind::User, userId}));
            }
        });
    names.removeDuplicates();
    return names;
}

} // namespace

QList<Concern> findLeftovers(Database& database, const QString& since) {
    QList<Concern> found;
    const auto add = [&](Leftover leftover, const QString& kind, const QString& id, const QString& name,
                         QJsonObject facts, const QString& at) {
        facts["leftover"] = int(leftover);
        const bool isKnown =
            !database
                 .value(R"(SELECT 1 FROM concerns WHERE type = 'follow_up' AND facts ->> 'leftover' = ?1
                                                AND iif(?3 IS NULL, id = ?2 AND facts ->> 'step' >= ?4, facts ->> 'occasion' = ?3))",
                        {int(leftover), id, orNull(facts["occasion"].toString()), facts["step"].toInteger()})
                 .isNull();
        if (!isKnown) {
            // The key stays the same when a review stores the follow-up.
            const QString occasion = facts["occasion"].toString();
            const QStringList words{QString::number(int(leftover)),
                                    occasion.isEmpty() ? QString::number(facts["step"].toInteger()) : occasion};
            found.append({ConcernType::FollowUp, kind, id, name, facts, at, 'k' + fingerprintOf({}, words).left(10)});
        }
    };
    database.each(R"(SELECT n, kind, id, name, embedded_logins, updated_at FROM journal_facts
                     WHERE updated_at >= ? AND status IN ('done', 'unknown') AND json_array_length(embedded_logins) > 0)",
                  {since},
                  [&](qint64 step, const QString& kind, const QString& id, const QString& name,
                      const QStringList& logins, const QString& at) {
                      add(Leftover::Credentials, kind, id, name,
                          {{"step", step}, {"logins", QJsonValue::fromVariant(logins)}}, at);
                  });
    database.each(
        R"(SELECT max(n), kind, id, name, updated_at, plan_id FROM journal_facts WHERE updated_at >= ? AND action = 'connection_update'
                     AND (status = 'done' OR partly_done) GROUP BY id)",
        {since},
        [&](qint64 step, const QString& kind, const QString& id, const QString& name, const QString& at,
            const QString& planId) { add(Leftover::Refresh, kind, id, name, {{"step", step}, {"plan", planId}}, at); });
    database.each(R"(SELECT plan_id, kind, coalesce(id, plan_id), name, min(updated_at) FROM journal_rows
                     WHERE updated_at >= ? AND status IN ('planned', 'unknown') GROUP BY 1)",
                  {since},
                  [&](const QString& planId, const QString& kind, const QString& id, const QString& name,
                      const QString& at) { add(Leftover::StoppedPlan, kind, id, name, {{"occasion", planId}}, at); });
    // The last step of an offboarding has this premise.
    database.each(
        R"(SELECT plan_id, kind, id, name, updated_at FROM journal_rows WHERE updated_at >= ? AND kind = 'user'
                     AND status IN ('failed', 'conflict') AND position > 0 AND instr(state, '"owns_nothing"'))",
        {since},
        [&](const QString& planId, const QString& kind, const QString& id, const QString& name, const QString& at) {
            add(Leftover::Leaver, kind, id, name, {{"occasion", planId}}, at);
        });
    QSet<QString> rounds;
    for (const Retirement& each : latestRetirements(database)) {
        if (each.state == Retirement::State::Due && !rounds.contains(each.roundId())) {
            rounds << each.roundId();
            add(Leftover::Campaign, kindName(Kind::Workbook), each.start.id, each.start.name,
                {{"occasion", each.roundId()}}, isoNow());
        }
    }
    for (const Reclaiming& each : latestReclaimings(database)) {
        if (each.state == Reclaiming::State::Due && !rounds.contains(each.roundId())) {
            rounds << each.roundId();
            add(Leftover::Licences, kindName(Kind::User), each.start.id, each.start.name,
                {{"occasion", each.roundId()}}, isoNow());
        }
    }
    // The messages of a campaign are left to its own follow-up.
    const QDate today = QDate::currentDate();
    database.each(
        R"(SELECT notice, kind, min(id), subject FROM notices_rows WHERE deadline BETWEEN ? AND ? AND status IN ('sent', 'drafted')
                     AND notice NOT IN (SELECT notice FROM notices_rows m JOIN retirements r ON r.id = m.id AND r.due = m.deadline)
                     GROUP BY 1)",
        {today.addDays(-daysOfInterestInADeadline).toString(Qt::ISODate), today.toString(Qt::ISODate)},
        [&](const QString& notice, const QString& kind, const QString& id, const QString& subject) {
            add(Leftover::Deadline, kind, id, subject, {{"occasion", notice}}, isoNow());
        });
    return found;
}

std::optional<AgendaRow> describeLeftover(Database& database, const Concern& concern,
                                          const QHash<QString, qint64>& failures) {
    const Record item = findRecord(database, concern.item());
    const QString name = inQuotes(item.isNull() ? concern.name : item.name());
    const QString occasion = concern.facts["occasion"].toString();
    AgendaRow row{concern, "medium"};
    switch (concern.leftover()) {
    case Leftover::Credentials:
        if (item.isNull() || areEmbeddedAgain(database, concern, item)) {
            return std::nullopt;
        }
        row.title = Tr::tr("%1 lost its embedded credentials when a plan changed its owner").arg(name);
        row.detail = Tr::tr("It cannot refresh until the password is entered again or, for OAuth, its owner signs in "
                            "again in Tableau.");
        return row;
    case Leftover::Leaver:
        if (!occasion.isEmpty()) {
            const bool isUndone = !database.value("SELECT 1 FROM plans WHERE undoes = ?", {occasion}).isNull();
            row.title = Tr::tr("%1 still has a licence, because their offboarding did not finish").arg(name);
            row.detail = Tr::tr("The plan %1 shows which steps did not succeed.").arg(occasion);
            return item.isNull() || item[field::siteRole] == "Unlicensed" || isUndone ? std::nullopt
                                                                                      : std::optional(row);
        }
        if (item.isNull() || item[field::siteRole] != "Unlicensed") {
            return std::nullopt;
        }
        row.title = Tr::tr("%1 was offboarded, but could not be removed from the site").arg(name);
        row.detail = concern.facts["obstacles"].toString();
        return row;
    case Leftover::Refresh:
        row.detail = item.isNull() ? QString() : whyStillFailing(database, concern, item, failures.value(concern.id));
        if (row.detail.isEmpty()) {
            return std::nullopt;
        }
        row.concern.facts["cause"] = concern.facts["plan"];
        row.title = Tr::tr("%1 has not refreshed successfully since a plan changed its credentials").arg(name);

        return row;
    case Leftover::StoppedPlan:
        row.count = openStepsOf(database, occasion);
        row.title = Tr::tr("A plan stopped before its end: %1")
                        .arg(database.value("SELECT title FROM plans WHERE id = ?", {occasion}).toString());
        row.detail =
            Tr::tr("%Ln step(s) was(were) not started, or has(have) an unknown result. Resume or undo the plan %1.",
                   nullptr, int(row.count))
                .arg(occasion);
        break;
    case Leftover::Campaign: {
        row.count = 0;
        const QStringList owners = ownersDueIn(database, occasion, row.count);
        row.people = owners.size();
        row.title = Tr::tr("A retiring campaign is due: %Ln workbook(s) can be archived", nullptr, int(row.count));
        row.detail = Tr::tr("These owners have not kept theirs: %1.").arg(someOf(owners, 8));
        break;
    }
    case Leftover::Licences: {
        QStringList names;
        for (const Reclaiming& each : latestReclaimings(database)) {
            if (each.state == Reclaiming::State::Due && each.roundId() == occasion) {
                names << each.start.name;
            }
        }
        row.count = row.people = names.size();
        row.title = Tr::tr("A licence campaign is due: %Ln licence(s) can be reclaimed", nullptr, int(row.count));
        row.detail = Tr::tr("These users were warned, and have not signed in: %1.").arg(someOf(names, 8));
        break;
    }
    case Leftover::Deadline: {
        const QStringList names = whoHasNotActed(database, occasion);
        row.count = row.people = names.size();
        row.title = Tr::tr("The deadline of the message %1 has come").arg(inQuotes(concern.name));
        row.detail = Tr::tr("No change has been seen from: %1.").arg(someOf(names, 8));
        break;
    }
    }
    return row.count > 0 ? std::optional(row) : std::nullopt;
}

} // namespace tw
