#pragma once

#include "services/access/model.h"

namespace tw {

enum class Answer { Allowed, Denied, Unknown };

/// What decided a user's access, in the order in which Tableau checks.
enum class Ground {
    NotApplicable,
    SiteRole,
    PersonalSpace,
    Administrator,
    ProjectOwner,
    ProjectLeader,
    Lock,
    Owner,
    UserRule,
    GroupRule,
    GroupSetRule,
    NoRule,
    MissingRules,
    MissingMembers,
    MissingItem,
};

/// A point on which the descriptions of Tableau's behaviour disagree, or that nobody has confirmed.
enum class Dispute { None, SiteRole, GroupSet, PersonalSpace };

struct Decision {
    Answer answer = Answer::Denied;
    Ground ground = Ground::NoRule;
    /// The id of the user, group or group set that decided; or the site role, if that did.
    QString grantee;
    /// The id of the item that holds the rule, or that the user owns or leads. Empty if it is the item's own rule list,
    /// wherever that is held.
    QString holder;
    Dispute dispute = Dispute::None;

    bool operator==(const Decision&) const = default;
};

/// Who has a capability on an item. Users in neither set are denied.
struct Audience {
    UserSet allowed;
    UserSet unknown;
};

/// A key that is equal for two items if every user has the same access to both.
std::pair<QString, const Rules*> likenessOf(const AccessModel& model, const AccessModel::Item& item);

/// Computes effective permissions for one capability. It caches its results, so the model must not change while it is
/// in use.
class Evaluator {
public:
    Evaluator(const AccessModel& model, QString capability);

    Decision decide(qsizetype user, const AccessModel::Item& item);
    Audience audienceOf(const AccessModel::Item& item);
    /// Like `audienceOf`, but does not cache the result.
    Audience workOutAudience(const AccessModel::Item& item);

private:
    /// Access is evaluated as a ladder: the first rung that includes the user decides.
    struct Rung {
        enum class Effect {
            Decides,
            MayAllow, ///< Missing data might allow these users, so a later denial is uncertain.
            Disputes, ///< If a later rung allows these users, that result is disputed.
        };
        Decision decision;
        /// The users that the rung applies to: `user` if that is set, otherwise this set, or everybody if the set has
        /// size 0.
        UserSet users;
        Effect effect = Effect::Decides;
        std::optional<qsizetype> user;
    };
    using Rungs = QList<Rung>;

    /// Visits the item's rungs until `visit` returns false.
    template <typename Visit>
    void climb(const AccessModel::Item& item, const Visit& visit);
    Rung ownerRung(const QString& owner, Ground ground, const QString& holder) const;
    Rungs roleRungs(Kind kind, bool personal) const;
    Rungs projectRungs(const QString& project) const;
    Rungs ruleRungs(const Rules& rules, const QString& scope) const;
    /// Adds a rung for the user, or for the group's known members. Returns true if there may be more members.
    bool addGrantee(Rungs& rungs, const RuleKey& key, const Decision& decision) const;

    const AccessModel& m_model;
    QString m_capability;
    QHash<QString, UserSet> m_byRole;
    QHash<std::pair<int, bool>, Rungs> m_roles;
    QHash<QString, Rungs> m_projects;
    QHash<std::pair<const Rules*, QString>, Rungs> m_lists;
    QHash<std::pair<QString, const Rules*>, Audience> m_audiences;
};

} // namespace tw
