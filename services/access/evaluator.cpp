#include "services/access/evaluator.h"

#include "services/access/capabilities.h"

namespace tw {
namespace {

template <typename Key, typename Value, typename Make>
const Value& remembered(QHash<Key, Value>& memory, const Key& key, const Make& make) {
    const auto known = memory.constFind(key);
    return known != memory.constEnd() ? *known : *memory.insert(key, make());
}

} // namespace

Evaluator::Evaluator(const AccessModel& model, QString capability)
    : m_model(model), m_capability(std::move(capability)) {
    for (qsizetype user = 0; user < model.users.size(); ++user) {
        m_byRole[model.users[user].role].set(user);
    }
}

template <typename Visit>
void Evaluator::climb(const AccessModel::Item& item, const Visit& visit) {
    const auto all = [&visit](const Rungs& rungs) { return std::ranges::all_of(rungs, visit); };
    const AccessModel::Source source = m_model.sourceOf(item);
    const AccessModel::Item* published = m_model.publishedAs(item);
    if (!all(remembered(m_roles, std::pair(int(item.kind), source.personal),
                        [&] { return roleRungs(item.kind, source.personal); }))) {
        return;
    }
    if (source.personal) {
        std::ignore = all({ownerRung(published->owner, Ground::PersonalSpace, published->id),
                           {{Answer::Denied, Ground::PersonalSpace}}});
        return;
    }
    const QString project =
        item.kind == Kind::Project ? item.id : (published != nullptr ? published->parent : QString());
    if (!all(remembered(m_projects, project, [&] { return projectRungs(project); }))) {
        return;
    }
    if (m_capability == "ChangePermissions" && (source.locked || source.holder.isEmpty())) {
        visit(Rung{source.locked ? Decision{Answer::Denied, Ground::Lock}
                                 : Decision{Answer::Unknown, Ground::MissingItem}});
        return;
    }
    if (published != nullptr && !visit(ownerRung(published->owner, Ground::Owner, published->id))) {
        return;
    }
    if (const Rules* rules = m_model.rules.value(source.holder).get()) {
        all(remembered(m_lists, std::pair(rules, source.scope), [&] { return ruleRungs(*rules, source.scope); }));
    } else {
        visit(Rung{{Answer::Unknown,
                    source.holder.isEmpty() ? Ground::MissingItem : Ground::MissingRules,
                    {},
                    source.holder}});
    }
}

Decision Evaluator::decide(qsizetype user, const AccessModel::Item& item) {
    Decision decision;
    std::optional<Decision> doubt;
    Dispute dispute = Dispute::None;
    climb(item, [&](const Rung& rung) {
        if (rung.user ? *rung.user != user : rung.users.size() > 0 && !rung.users.contains(user)) {
            return true;
        }
        if (rung.effect == Rung::Effect::MayAllow) {
            doubt = doubt.value_or(rung.decision);
        } else if (rung.effect == Rung::Effect::Disputes) {
            dispute = rung.decision.dispute;
        } else {
            decision = rung.decision;
        }
        return rung.effect != Rung::Effect::Decides;
    });
    if (decision.answer == Answer::Allowed && decision.dispute == Dispute::None) {
        decision.dispute = dispute;
    }
    return decision.answer == Answer::Denied ? doubt.value_or(decision) : decision;
}

Audience Evaluator::audienceOf(const AccessModel::Item& item) {
    // An audience has two bits for each user, and on a large site few items are alike.
    constexpr qsizetype mostBytes = 4 << 20;
    if (m_audiences.size() * (m_model.users.size() / 4 + 256) > mostBytes) {
        m_audiences.clear();
    }
    return remembered(m_audiences, likenessOf(m_model, item), [&] { return workOutAudience(item); });
}

Audience Evaluator::workOutAudience(const AccessModel::Item& item) {
    const qsizetype count = m_model.users.size();
    Audience audience{UserSet(count), UserSet(count)};
    UserSet open(count, true);
    UserSet doubted(count);
    climb(item, [&](const Rung& rung) {
        if (rung.effect == Rung::Effect::Disputes || (rung.user && (*rung.user < 0 || !open.contains(*rung.user)))) {
            return true;
        }
        const Answer answer = rung.decision.answer;
        // Most rungs are about one owner, which needs no pass over all the users.
        if (rung.user && rung.effect == Rung::Effect::Decides && answer == Answer::Allowed) {
            audience.allowed.set(*rung.user);
            open.set(*rung.user, false);
            return true;
        }
        UserSet hit = open;
        if (rung.user) {
            hit = UserSet(count);
            hit.set(*rung.user);
        } else if (rung.users.size() > 0) {
            hit &= rung.users;
        }
        if (rung.effect == Rung::Effect::MayAllow) {
            doubted |= hit;
        } else {
            (answer == Answer::Allowed ? audience.allowed : audience.unknown) |=
                answer == Answer::Denied ? hit & doubted : hit;
            open -= hit;
        }
        return true;
    });
    return audience;
}

Evaluator::Rung Evaluator::ownerRung(const QString& owner, Ground ground, const QString& holder) const {
    if (owner.isEmpty()) {
        return {{Answer::Unknown, Ground::MissingItem}, {}, Rung::Effect::MayAllow};
    }
    return {.decision = {Answer::Allowed, ground, owner, ground == Ground::ProjectOwner ? holder : QString()},
            .user = m_model.userIndex(owner)};
}

Evaluator::Rungs Evaluator::roleRungs(Kind kind, bool personal) const {
    const Capability* capability = findCapability(kind, m_capability);
    if (capability == nullptr && isKnownCapability(m_capability)) {
        return {{{Answer::Denied, Ground::NotApplicable}}};
    }
    const bool isShared =
        QStringList{"ChangePermissions", "ViewComments", "AddComment", "ShareView"}.contains(m_capability);
    const bool isManaged = QStringList{"Read", "Delete", "ChangeHierarchy"}.contains(m_capability);
    Rungs rungs;
    for (const auto& [role, users] : m_byRole.asKeyValueRange()) {
        const int rank = rankOf(role);
        const bool isGuest = role == "Guest";
        if (rank == 0 ||
            (capability != nullptr && (isGuest ? !capability->forGuest : rank > 0 && rank < capability->lowestRank))) {
            rungs.append({{Answer::Denied, Ground::SiteRole, role}, users});
        } else if (!isAdministrator(role) && (capability == nullptr || (rank < 0 && !isGuest))) {
            rungs.append({{Answer::Unknown, Ground::SiteRole, role}, users});
        } else if (capability != nullptr && !isGuest &&
                   (role == "SiteAdministratorExplorer" ? rankOf("ExplorerCanPublish") : rank) < capability->sureRank) {
            rungs.append({{.dispute = Dispute::SiteRole}, users, Rung::Effect::Disputes});
        }
        if (isAdministrator(role) && (!personal || isManaged)) {
            rungs.append(
                {{Answer::Allowed, Ground::Administrator, role, {}, personal ? Dispute::PersonalSpace : Dispute::None},
                 users});
        }
    }
    if (personal && isShared) {
        rungs << Rung{{Answer::Denied, Ground::PersonalSpace}};
    }
    return rungs;
}

Evaluator::Rungs Evaluator::projectRungs(const QString& project) const {
    Rungs rungs;
    const QStringList line = m_model.tree().lineOf(project);
    for (const QString& id : line) {
        rungs << ownerRung(m_model.find(id) != nullptr ? m_model.find(id)->owner : QString(), Ground::ProjectOwner, id);
    }
    for (const QString& id : line) {
        const std::shared_ptr<const Rules> rules = m_model.rules.value(id);
        if (m_model.tree().rulerOf(id) != id) {
            continue;
        }
        if (!rules) {
            rungs.append({{Answer::Unknown, Ground::MissingRules, {}, id}, {}, Rung::Effect::MayAllow});
            continue;
        }
        for (const auto& [key, mode] : rules->asKeyValueRange()) {
            if (key.scope == ownScope && key.capability.endsWith("ProjectLeader") && mode == "Allow" &&
                key.granteeKind != "group_set" &&
                addGrantee(rungs, key, {Answer::Allowed, Ground::ProjectLeader, key.granteeId, id})) {
                rungs.append({{Answer::Unknown, Ground::MissingMembers, key.granteeId}, {}, Rung::Effect::MayAllow});
            }
        }
    }
    return rungs;
}

Evaluator::Rungs Evaluator::ruleRungs(const Rules& rules, const QString& scope) const {
    const auto level = [&](const char* granteeKind, Ground ground, Answer answer) {
        Rungs known;
        Rungs missing;
        for (const auto& [key, mode] : rules.asKeyValueRange()) {
            if (key.capability == m_capability && key.scope == scope && key.granteeKind == granteeKind &&
                (mode == "Allow") == (answer == Answer::Allowed) &&
                addGrantee(known, key, {answer, ground, key.granteeId})) {
                missing.append({{Answer::Unknown, Ground::MissingMembers, key.granteeId},
                                {},
                                answer == Answer::Allowed ? Rung::Effect::MayAllow : Rung::Effect::Decides});
            }
        }
        return known + missing;
    };
    const Rungs deniedSets = level("group_set", Ground::GroupSetRule, Answer::Denied);
    Rungs rungs = level("user", Ground::UserRule, Answer::Denied) + level("user", Ground::UserRule, Answer::Allowed) +
                  level("group", Ground::GroupRule, Answer::Denied);
    for (const Rung& set : deniedSets) {
        rungs.append({{.dispute = Dispute::GroupSet}, set.users, Rung::Effect::Disputes});
    }
    return rungs + level("group", Ground::GroupRule, Answer::Allowed) + deniedSets +
           level("group_set", Ground::GroupSetRule, Answer::Allowed) + Rungs{Rung()};
}

bool Evaluator::addGrantee(Rungs& rungs, const RuleKey& key, const Decision& decision) const {
    if (key.granteeKind == "user") {
        rungs.append({.decision = decision, .user = m_model.userIndex(key.granteeId)});
        return false;
    }
    const bool isSet = key.granteeKind == "group_set";
    const QStringList groups = isSet ? m_model.groupSets.value(key.granteeId).groups : QStringList{key.granteeId};
    UserSet members(m_model.users.size(), !groups.isEmpty());
    bool complete = !isSet || m_model.groupSets.contains(key.granteeId);
    for (const QString& id : groups) {
        const AccessModel::Group group = m_model.groups.value(id, {.complete = false});
        // A lone group's set is shared, not copied.
        members =
            groups.size() == 1 && group.members.size() == members.size() ? group.members : members & group.members;
        complete = complete && group.complete;
    }
    rungs.append({decision, members});
    return !complete;
}

std::pair<QString, const Rules*> likenessOf(const AccessModel& model, const AccessModel::Item& item) {
    const QString holder = model.sourceOf(item).holder;
    const AccessModel::Item* published = model.publishedAs(item);
    const Rules* rules = model.rules.value(holder).get();
    if (item.kind == Kind::Project || published == nullptr) {
        return {item.id, rules};
    }
    // Owners who are not among the model's users make no difference.
    const bool ownerCounts = published->owner.isEmpty() || model.userIndex(published->owner) >= 0;
    return {QChar(int(item.kind)) + published->parent + (holder.isEmpty() ? '?' : ' ') +
                (ownerCounts ? published->owner : QStringLiteral("other")),
            rules};
}

} // namespace tw
