#include "services/today/review.h"

#include "services/core/text.h"
#include "services/jobs/insight.h"
#include "services/today/incidents.h"
#include "services/today/leftovers.h"
#include "services/today/newfindings.h"

namespace tw {
namespace {

/// Also true of a time that is missing.
bool isOverAnHourAgo(const QString& time) {
    return time.isEmpty() || parseTime(time).addSecs(3600) < QDateTime::currentDateTimeUtc();
}

struct ChangeReview {
    qint64 from = 0;
    qint64 lastChange = 0;
    qint64 lastAccess = 0;
    QString startedAt;
    SortedChanges sorted;
    QStringList mended;
};

ChangeReview reviewChanges(Database& database, const Policy& policy) {
    ChangeReview review{markOf(database, "reviewed changes").toLongLong(), lastChangeNumber(database),
                        database.value("SELECT max(n) FROM access_history").toLongLong(), isoNow()};
    review.sorted =
        sortChanges(database, changesAfter(database, review.from), markOf(database, "reviewed access").toLongLong(),
                    policy.limitsFor("open-data").largeGroup);
    const QList<Concern> leftovers = findLeftovers(database, markOf(database, "reviewed at").toString());
    for (const AgendaRow& row : rowsStillOpen(database, leftovers)) {
        review.sorted.concerns << row.concern;
    }
    // A dismissed follow-up is kept until it is done, or it would be found again.
    const QList<Concern> known = openConcerns(database) + dismissedConcerns(database, {ConcernType::FollowUp});
    QSet<QString> open;
    for (const AgendaRow& row : rowsStillOpen(database, known)) {
        open << row.concern.key;
    }
    for (const Concern& concern : known) {
        review.mended << (open.contains(concern.key) ? QStringList() : QStringList{concern.key});
    }
    return review;
}

void saveReview(Store& store, const ChangeReview& review) {
    Database& database = store.database();
    if (markOf(database, "reviewed changes").toLongLong() != review.from) {
        // Another process has just done the same.
        return;
    }
    for (const auto& [number, leader] : review.sorted.leaders.asKeyValueRange()) {
        database.run("UPDATE changes_rows SET part_of = ? WHERE n = ?", {leader, number});
    }
    for (const auto& [number, planId] : review.sorted.plans.asKeyValueRange()) {
        database.run("UPDATE changes_rows SET plan_id = ? WHERE n = ?", {planId, number});
    }
    for (const QString& key : review.mended) {
        removeConcern(store, key);
    }
    for (const Concern& concern : review.sorted.concerns) {
        raiseConcern(store, concern);
    }
    if (review.sorted.others > 0) {
        countOtherChanges(store, review.sorted.others);
    }
    setMark(store, "reviewed changes", review.lastChange);
    setMark(store, "reviewed access", review.lastAccess);
    setMark(store, "reviewed at", review.startedAt);
}

struct AuditReview {
    QString startedAt;
    qint64 lastChange = 0;
    QList<FindingsUpdate> updates;
};

std::optional<AuditReview> reviewFindings(Database& database, const Policy& policy, bool isForced) {
    const QString last = markOf(database, "audited at").toString();
    if (!isForced && !isOverAnHourAgo(last)) {
        return std::nullopt;
    }
    const QList<Concern> concerns =
        openConcerns(database) + dismissedConcerns(database, {ConcernType::OpenedWidely, ConcernType::OwnerUnlicensed,
                                                              ConcernType::CertificationRemoved});
    return AuditReview{isoNow(), lastChangeNumber(database),
                       compareFindings(database, policy, concerns, last.isEmpty() ? isoNow() : last)};
}

void saveAuditReview(Store& store, const AuditReview& review) {
    saveFindings(store, review.updates);
    setMark(store, "audited at", review.startedAt);
    setMark(store, "audited changes", review.lastChange);
    // Dismissed concerns were needed only to explain these findings.
    store.database().run("DELETE FROM concerns WHERE hidden_until = 'never' AND type != 'follow_up'");
}

/// The time from which failed jobs are new, on Tableau's clock. Empty unless a task has failed since the last review.
QString timeOfNewFailures(Database& database) {
    const bool hasFailed =
        !database
             .value(
                 "SELECT 1 FROM changes_rows WHERE n > ? AND field = 'consecutive_failed_count' AND \"after\" != '0'",
                 {markOf(database, "reviewed changes")})
             .isNull();
    return hasFailed ? statusOf(database, stream(Kind::Job))
                           .onTableausClock(parseTime(markOf(database, "reviewed at").toString()).addDays(-1))
                     : QString();
}

} // namespace

Task<QList<StreamStatus>> syncAndReview(Site* site, SyncOptions sync, std::optional<Policy> policy,
                                        std::stop_token stop) {
    const Policy limits = policy.value_or(Policy());
    // Tableau does not mark a user whose site role has changed, so a quick sync would never see a new administrator.
    const Stream* users = &stream(Kind::User);
    const QVariant rolesReadAt = co_await site->ask(markOf, rolesMark);
    const bool readsRoles =
        sync.depth != Depth::Quick || (sync.only.isEmpty() && isOverAnHourAgo(rolesReadAt.toString()));
    if (readsRoles && sync.depth == Depth::Quick) {
        sync.fully << users;
    }
    const QList<StreamStatus> statuses = co_await syncSite(site, sync, stop);
    const bool hasRoles = readsRoles && std::ranges::any_of(statuses, [users](const StreamStatus& each) {
                              return each.stream == users && !each.isIncomplete();
                          });
    if (const QString since = co_await site->ask(timeOfNewFailures); !since.isEmpty()) {
        // Without their notes, failing refreshes are still told of, each on its own.
        co_await attempt(fetchFailureNotes(site, since, stop));
        throwIfStopped(stop);
    }
    const ChangeReview review = co_await site->ask(reviewChanges, limits);
    const auto saved = site->cache().write([review, hasRoles](Store& store) {
        saveReview(store, review);
        if (hasRoles) {
            setMark(store, rolesMark, review.startedAt);
        }
    });
    co_await saved;

    if (policy && sync.only.isEmpty()) {
        const auto auditing =
            site->cache().read([limits, isForced = sync.depth != Depth::Quick](
                                   Database& database) { return reviewFindings(database, limits, isForced); },
                               stop);
        const auto [audited, error] = co_await attempt(awaited(auditing));
        if (error && error->fault() != Fault::BadInput) {
            throw Error(*error);
        }
        if (error && sync.onNotice) {
            sync.onNotice(Tr::tr("The audits could not look for new findings. %1").arg(error->message()));
        }
        if (audited) {
            const auto noted = site->cache().write([found = *audited](Store& store) { saveAuditReview(store, found); });
            co_await noted;
        }
    }
    co_return statuses;
}

} // namespace tw
