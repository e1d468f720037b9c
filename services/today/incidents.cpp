#include "services/today/incidents.h"

#include "services/access/capabilities.h"
#include "services/cache/builtinitems.h"
#include "services/cache/query.h"
#include "services/core/text.h"
#include "services/jobs/insight.h"
#include "services/today/opening.h"

#include <QJsonDocument>

namespace tw {
namespace {

using ChangeType = SiteChange::Type;

/// Openings to smaller groups are kept too, for whoever asks with a stricter policy than the sync had.
constexpr int smallestLargeGroup = 10;

Concern concernOf(ConcernType type, const SiteChange& change) {
    Concern concern{type, kindName(change.item.kind()), change.item.id, change.name, change.facts, change.seenAt};
    concern.facts["before"] = change.before;
    concern.setChanges({change.number});
    return concern;
}

/// A step that was sent, and whose plan stopped before it saw the result.
struct UnconfirmedStep {
    QString planId;
    QString action;
    QJsonObject after;

    bool intended(const SiteChange& change) const {
        if (change.item.kind() == Kind::Permission) {
            return change.isEffectOf(RuleEdit{rulesFromJson(after["rules"])});
        }
        return change.type == ChangeType::Removed ? action == u"delete" : after[change.field] == change.after;
    }
};

class ChangeSorter {
public:
    ChangeSorter(Database& database, const QList<SiteChange>& changes) : m_database(database), m_changes(changes) {
        // A plan's side effects show in the next sync, which may be a night later.
        const QString reviewedAt = markOf(database, "reviewed at").toString();
        database.each(R"(SELECT id, plan_id, action, iif(status = 'unknown', "after", NULL), status = 'unknown',
                             action GLOB 'label_*' AND updated_at >= ? AND "before" || "after" LIKE '%certifi%'
                         FROM journal_rows WHERE updated_at > ? AND status IN ('done', 'unknown') AND id NOT NULL)",
                      {reviewedAt, isoTime(parseTime(reviewedAt).addDays(-1))},
                      [this](const QString& id, const QString& planId, const QString& action, const QString& after,
                             bool isUnconfirmed, bool isOfCertification) {
                          m_written[id] = planId;
                          if (action == u"user_remove" || action.endsWith("delete")) {
                              m_removed[id] = planId;
                          }
                          if (isOfCertification) {
                              m_labelled << id;
                          }
                          if (isUnconfirmed) {
                              m_unconfirmed.insert(id,
                                                   {planId, action, QJsonDocument::fromJson(after.toUtf8()).object()});
                          }
                      });
    }

    SortedChanges run(qint64 accessMark, int largeGroup) {
        findLeaders();
        QList<SiteChange> foreign;
        for (const SiteChange& change : m_changes) {
            if (const QString plan = planBehind(change); plan.isEmpty()) {
                foreign << change;
                judge(change);
            } else if (change.planId.isEmpty()) {
                m_sorted.plans[change.number] = plan;
            }
        }
        m_sorted.concerns << findOpenings(m_database, foreign, accessMark, std::min(largeGroup, smallestLargeGroup));
        QSet<qint64> told;
        for (const Concern& concern : std::as_const(m_sorted.concerns)) {
            const bool isShown = concern.type != ConcernType::OpenedWidely || concern.facts["is_everybody"].toBool() ||
                                 concern.facts["people"].toInt() >= largeGroup;
            for (const qint64 number : isShown ? concern.changes() : QList<qint64>()) {
                told << number;
            }
        }
        m_sorted.others = std::ranges::count_if(foreign, [&](const SiteChange& change) {
            return !told.contains(change.number) && !m_sorted.leaders.contains(change.number) && !isRoutine(change);
        });
        return m_sorted;
    }

private:
    /// What changes with every refresh, or with nobody's decision.
    bool isRoutine(const SiteChange& change) const {
        const Kind kind = change.item.kind();
        if (kind == Kind::Permission) {
            const RuleKey key = RuleKey::of(change.item.id, {});
            return change.type == ChangeType::Removed &&
                   keyOf(m_database, {findKind(key.granteeKind), key.granteeId}).stream == nullptr;
        }
        return change.field == field::updatedAt || change.field == field::consecutiveFailedCount ||
               (kind == Kind::GroupUser && change.item.parentId == m_allUsers);
    }

    QString planBehind(const SiteChange& change) const {
        if (!change.planId.isEmpty() || change.field == field::consecutiveFailedCount) {
            return change.planId;
        }
        const bool isRule = change.item.kind() == Kind::Permission;
        for (const UnconfirmedStep& step : m_unconfirmed.values(isRule ? change.item.parentId : change.item.id)) {
            if (step.intended(change)) {
                return step.planId;
            }
        }
        if (isRule && isRoutine(change)) {
            return m_removed.value(RuleKey::of(change.item.id, {}).granteeId);
        }
        // A user whom a plan removed leaves each group only in the next sync.
        if (change.item.kind() == Kind::GroupUser && change.type == ChangeType::Removed &&
            keyOf(m_database, {Kind::User, change.item.id}).stream == nullptr) {
            return m_removed.value(change.item.id);
        }
        if (change.isDeliberate()) {
            const bool isOfLabel = (change.field == field::isCertified || change.field == field::certificationNote) &&
                                   m_labelled.contains(change.item.id);
            return isOfLabel ? m_written[change.item.id] : QString();
        }
        // Somebody can delete an item that a plan has just changed.
        if (change.type == ChangeType::Removed && change.belongsTo.isEmpty()) {
            return {};
        }
        return m_written.value(change.item.id, m_written.value(change.belongsTo));
    }

    /// A view, connection, task or label follows the change to its item, and so does a time of modification.
    void findLeaders() {
        QHash<QString, const SiteChange*> leaders;
        const auto rankOf = [](const SiteChange& change) {
            return change.type != ChangeType::Changed ? 2 : (change.field == field::updatedAt ? 0 : 1);
        };
        for (const SiteChange& change : m_changes) {
            const SiteChange*& leader = leaders[change.item.id];
            if (change.item.kind() != Kind::GroupUser && (leader == nullptr || rankOf(change) > rankOf(*leader))) {
                leader = &change;
            }
        }
        for (const SiteChange& change : m_changes) {
            const SiteChange* ofHolder = leaders.value(change.belongsTo);
            const SiteChange* own = leaders.value(change.item.id);
            const SiteChange* leader = nullptr;
            if (change.isDeliberate()) {
                // A permission or a membership is its own news, unless it only came or went with its item.
                const SiteChange* whole =
                    change.item.kind() == Kind::GroupUser && own != nullptr && own->type != ChangeType::Changed
                        ? own
                        : ofHolder;
                leader = whole != nullptr && whole->type != ChangeType::Changed && whole->type == change.type ? whole
                                                                                                              : nullptr;
            } else if (ofHolder != nullptr && (rankOf(*ofHolder) > 0 || change.field == field::updatedAt) &&
                       change.item.kind() != Kind::Subscription) {
                leader = ofHolder;
            } else if (change.field == field::updatedAt && own != &change) {
                leader = own;
            }
            if (leader != nullptr && leader != &change) {
                m_sorted.leaders[change.number] = leader->number;
            }
        }
    }

    void judge(const SiteChange& change) {
        const Kind kind = change.item.kind();
        if (kind == Kind::User) {
            const QString role =
                change.type == ChangeType::Added ? findRecord(m_database, change.item)[field::siteRole] : change.after;
            const bool isOfRole = change.type == ChangeType::Added || change.field == field::siteRole;
            if (isOfRole && isAdministrator(role) && !isAdministrator(change.before)) {
                m_sorted.concerns << concernOf(ConcernType::AdministratorAdded, change);
            } else if (isOfRole && isAdministrator(role)) {
                followAdministrator(change);
            } else if (change.field == field::siteRole && role == "Unlicensed" &&
                       ownedCount(m_database, change.item.id) > 0) {
                m_sorted.concerns << concernOf(ConcernType::OwnerUnlicensed, change);
            }
        } else if (contentKinds.contains(kind) && change.type == ChangeType::Removed) {
            m_sorted.concerns << concernOf(ConcernType::ContentDeleted, change);
        } else if (kind == Kind::Datasource && change.field == field::isCertified && QVariant(change.before).toBool()) {
            Concern& concern = m_sorted.concerns.emplace_back(concernOf(ConcernType::CertificationRemoved, change));
            for (const SiteChange& other : m_changes) {
                if (other.item == change.item && other.field == field::certificationNote) {
                    concern.setChanges({change.number, other.number});
                }
            }
        } else if (change.field == field::consecutiveFailedCount) {
            judgeFailures(change, change.before.toInt(), change.after.toInt());
        } else if (change.type == ChangeType::Added && (kind == Kind::ExtractRefreshTask || kind == Kind::FlowTask)) {
            judgeFailures(change, 0,
                          int(findRecord(m_database, change.item)[field::consecutiveFailedCount].value_or(0)));
        }
    }

    /// A new administrator has got another administrator's role, so putting it back must start from that one.
    void followAdministrator(const SiteChange& change) {
        QList<Concern> known =
            concernsAbout(m_database, ConcernType::AdministratorAdded, change.item.id) + m_sorted.concerns;
        known.removeIf([&change](const Concern& each) {
            return each.type != ConcernType::AdministratorAdded || each.id != change.item.id;
        });
        if (!known.isEmpty() && known.last().hiddenUntil != forGood) {
            m_sorted.concerns.emplace_back(known.last()).setChanges(known.last().changes() << change.number);
        }
    }

    /// A task that was failing already is news again when Tableau suspends it.
    /// A count that has fallen is that of a new run of failures.
    void judgeFailures(const SiteChange& change, int before, int after) {
        before = after < before ? 0 : before;
        if (after <= before || (before > 0 && (before >= failuresToSuspend || after < failuresToSuspend))) {
            return;
        }
        for (const Kind kind : contentKinds) {
            if (const Record item = findRecord(m_database, {kind, change.belongsTo}); !item.isNull()) {
                Concern concern{ConcernType::RefreshFailing, kindName(kind), item.id(), item.name(), {}, change.seenAt};
                m_database.each("SELECT key, first_seen_at FROM concerns WHERE id = ? AND type = 'refresh_failing' AND "
                                "hidden_until IS NULL AND ?",
                                {item.id(), before > 0}, [&concern](const QString& key, const QString& seenAt) {
                                    concern.key = key;
                                    concern.firstSeenAt = seenAt;
                                });
                m_sorted.concerns << concern;
            }
        }
    }

    Database& m_database;
    const QList<SiteChange>& m_changes;
    QString m_allUsers = allUsersId(m_database);
    /// By an item's id, the plan that lately changed it.
    QHash<QString, QString> m_written;
    /// The same, for the plans that removed it.
    QHash<QString, QString> m_removed;
    /// The items whose label of certification a plan has changed since the last review.
    QSet<QString> m_labelled;
    QMultiHash<QString, UnconfirmedStep> m_unconfirmed;
    SortedChanges m_sorted;
};

} // namespace

SortedChanges sortChanges(Database& database, const QList<SiteChange>& changes, qint64 accessMark, int largeGroup) {
    return changes.isEmpty() ? SortedChanges() : ChangeSorter(database, changes).run(accessMark, largeGroup);
}

qint64 ownedCount(Database& database, const QString& userId) {
    qint64 count = 0;
    for (const Stream* each : streams(contentKinds + Kinds{Kind::Project})) {
        count += database.value("SELECT count(*) FROM " + each->table + " WHERE owner_id = ?", {userId}).toLongLong();
    }
    return count;
}

} // namespace tw
