#pragma once

#include "services/access/model.h"

namespace tw {

enum class Answer { Allowed, Denied, Unknown };

/// What decided, in the order in which Tableau looks.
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

/// A point on which the accounts of Tableau's behaviour disagree, or that nobody has confirmed.
enum class Dispute { None, SiteRole, GroupSet, PersonalSpace };

struct Decision {
    Answer answer = Answer::Denied;
    Ground ground = Ground::NoRule;
    /// A user, group or group set; or the site role.
    QString grantee;
    /// The item that holds the rule, or is owned or led. Empty for the item's own list of rules, wherever that is.
    QString holder;
    Dispute dispute = Dispute::None;

    bool operator==(const Decision&) const = default;
};

/// Everybody else is denied.
struct Audience {
    UserSet allowed;
    UserSet unknown;
};

/// The same for items to which everybody has the same access.
std::pair<QString, const Rules*> likenessOf(const AccessModel& model, const AccessModel::Item& item);

/// Effective access to one capability. It remembers what it has worked out, so the model must not change meanwhile.
class Evaluator {
public:
    Evaluator(const AccessModel& model, QString capability);

    Decision decide(qsizetype user, const AccessModel::Item& item);
    Audience audienceOf(const AccessModel::Item& item);
    /// For a caller that remembers audiences itself.
    Audience workOutAudience(const AccessModel::Item& item);

private:
    /// Access is a ladder: the first rung that holds the user decides.
    struct Rung {
        enum class Effect {
            Decides,
            MayAllow, ///< Missing data might allow them, so a later denial is not sure.
            Disputes, ///< A later allowance is disputed.
        };
        Decision decision;
        /// Everybody if empty, unless it is for one `user`.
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
    /// Adds the grantee's known members, and returns whether there may be more.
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
