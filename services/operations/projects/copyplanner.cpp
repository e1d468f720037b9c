// All the projects of a copy are created while the topmost has no rules, so that none inherits any. Only then does each
// get its own.

#include "services/operations/projects/copyplanner.h"

#include "services/access/capabilities.h"
#include "services/access/rulestore.h"
#include "services/cache/resolve.h"
#include "services/core/text.h"
#include "services/operations/common/premises.h"
#include "services/operations/people/groupsteps.h"
#include "services/operations/projects/projectsteps.h"

namespace tw {
namespace {

class CopyPlanner {
public:
    CopyPlanner(Database& database, CopyWish wish, PatternFacts facts)
        : m_database(database), m_wish(std::move(wish)), m_facts(std::move(facts)), m_tree(m_facts.tree),
          m_originals(m_tree.subtree(m_wish.patternId)),
          m_parentId(m_wish.parentId.value_or(m_tree.parentOf(m_wish.patternId))),
          m_plan(makePlan(Tr::tr("Copy the project %1 as %2")
                              .arg(inQuotes(m_tree.project(m_wish.patternId).name()), inQuotes(m_wish.name)),
                          {})) {}

    Plan run() {
        const QString lock = m_tree.lockOver(m_parentId);
        const bool isGoverned = modeOf(m_tree.project(lock)) == PermissionMode::LockedToProject;
        if (isGoverned && !m_facts.swaps.isEmpty()) {
            throw Error(Fault::BadInput, Tr::tr("The locked project %1 would govern the copy, so new groups could not "
                                                "be given permissions there. Choose another parent project.")
                                             .arg(inQuotes(m_tree.pathOf(lock))));
        }
        for (const GroupSwap& swap : std::as_const(m_facts.swaps)) {
            addGroup(swap);
        }
        for (const QString& id : m_originals) {
            addProject(id, isGoverned);
        }
        if (!m_parentId.isEmpty()) {
            m_plan.steps[m_creations[m_wish.patternId]].premises << governedBy(m_parentId, lock);
        }
        if (isGoverned) {
            m_plan.notes << Tr::tr("No permissions are copied, because the locked project %1 governs the copy.")
                                .arg(inQuotes(m_tree.pathOf(lock)));
            return m_plan;
        }
        for (const QString& id : m_originals) {
            addRules(id);
        }
        addOutsideRules();
        addNotes();
        return m_plan;
    }

private:
    void addGroup(const GroupSwap& swap) {
        const Record known = resolve(m_database, stream(Kind::Group), swap.newName);
        if (known.id() == swap.old.id()) {
            throw Error(Fault::BadInput,
                        Tr::tr("Give the group %1 one other group to take its place.").arg(inQuotes(swap.old.name())));
        }
        if (!known.isNull()) {
            m_swaps[swap.old.id()] = known.id();
            m_groupPremises[known.id()] = hasValues(known.ref(), {{field::name, known.name()}}, known.name());
            m_plan.notes << Tr::tr("The group %1 exists already, so its present members get these permissions too.")
                                .arg(inQuotes(known.name()));
            return;
        }
        auto made =
            std::ranges::find(m_plan.steps, folded(swap.newName), [](const Step& step) { return folded(step.name); });
        if (made == m_plan.steps.end()) {
            made = m_plan.steps.insert(made, createGroupStep(swap.newName, newId()));
            m_creations[made->placeholder] = m_plan.steps.size() - 1;
            m_newGroups[made->placeholder] = made->name;
        }
        m_swaps[swap.old.id()] = made->placeholder;
    }

    void addProject(const QString& id, bool isGoverned) {
        const Record original = m_tree.project(id);
        const bool isTop = id == m_wish.patternId;
        Values values{{field::name, isTop ? m_wish.name : original.name()},
                      {field::description, original[field::description]},
                      {field::parentProjectId, isTop ? m_parentId : copyOf(m_tree.parentOf(id))}};
        const bool isUnderCopiedLock = !isTop && m_underLock.contains(m_tree.parentOf(id));
        if (!isGoverned && !isUnderCopiedLock) {
            // A project under a lock has no setting of its own, so its copy takes the place of that lock.
            values.set(field::contentPermissions, modeName(modeOf(m_tree.project(m_tree.rulerOf(id)))));
            m_holders << id;
        }
        if (isUnderCopiedLock || values[field::contentPermissions] == modeName(PermissionMode::LockedToProject)) {
            m_underLock << id;
        }
        Step step =
            isTop && !isGoverned ? createClosedProjectStep(values, newId()) : createProjectStep(values, false, newId());
        m_paths[id] = isTop ? m_wish.name : m_paths.value(m_tree.parentOf(id)) + '/' + original.name();
        if (!isTop) {
            step.needs = {m_creations[m_tree.parentOf(id)]};
            step.summary = Tr::tr("Create the project %1.").arg(inQuotes(m_paths[id]));
        }
        m_creations[id] = m_plan.steps.size();
        m_plan.steps << step;
    }

    QString copyOf(const QString& id) const { return m_plan.steps[m_creations[id]].placeholder; }

    /// Has the step wait for the new groups that it names, and check the existing ones.
    void addRuleStep(Step step) {
        for (const QString& id : step.ids()) {
            if (m_newGroups.contains(id)) {
                step.needs << m_creations[id];
            } else if (m_groupPremises.contains(id)) {
                step.premises << m_groupPremises[id];
            }
        }
        m_plan.steps << step;
    }

    /// A group set that holds a replaced group does not hold the new one, so its denials would miss the new team.
    /// `beside` has the group sets' rules on the same item.
    Rules withoutUnguardedAllows(Rules rules, const Rules& beside) {
        for (const RuleKey& key : beside.keys()) {
            const Record set = key.granteeKind == kindName(Kind::GroupSet)
                                   ? findRecord(m_database, {Kind::GroupSet, key.granteeId})
                                   : Record();
            for (const QString& old : set.isNull() ? QStringList() : set[field::groupIds]) {
                if (!m_swaps.contains(old)) {
                    continue;
                }
                m_plan.notes << Tr::tr("The group set %1 holds a group that is replaced, so its permissions "
                                       "still apply to the old team and not to the new one.")
                                    .arg(inQuotes(set.name()));
                if (beside.value(key) != "Deny") {
                    continue;
                }
                m_plan.fallsShort = true;
                m_plan.notes << Tr::tr("The new group is not allowed what %1 is denied, but its members could get that "
                                       "through another group. Make a group set for the new team, deny it the same, "
                                       "and then allow the rest.")
                                    .arg(inQuotes(set.name()));
                const RuleKey allowed{key.scope, kindName(Kind::Group), m_swaps[old], key.capability};
                if (rules.value(allowed) == "Allow") {
                    rules.remove(allowed);
                }
            }
        }
        return rules;
    }

    void addRules(const QString& id) {
        if (!m_holders.contains(id)) {
            return;
        }
        Rules rules = changeBetween({}, m_facts.rules.value(m_tree.rulerOf(id)));
        rules.removeIf([this](const Rules::iterator& rule) {
            return m_wish.withoutUsers && rule.key().granteeKind == kindName(Kind::User) && rule.value() == "Allow";
        });
        for (const RuleKey& key : rules.keys()) {
            m_named[key.granteeId] = {findKind(key.granteeKind), key.granteeId};
        }
        Step step =
            rulesOfNewProjectStep(m_database, {Kind::Project, copyOf(id)}, m_paths[id],
                                  withoutUnguardedAllows(withGroupsSwapped(rules, m_swaps), rules), m_newGroups);
        for (const QString& made : m_tree.childrenOf(id) + QStringList{id}) {
            step.needs << m_creations[made];
        }
        addRuleStep(step);
    }

    /// Whether a rule on a project above the pattern applies in the pattern too.
    bool reachesPattern(const QString& holder, const RuleKey& key) const {
        return holder == m_tree.rulerOf(m_wish.patternId) ||
               (key.capability == "ProjectLeader" && m_tree.lineOf(m_wish.patternId).contains(holder));
    }

    void addOutsideRules() {
        QMap<QString, SavedRules> byItem;
        for (const SavedRules& grant : std::as_const(m_facts.grants)) {
            const QString place = grant.item.kind() == Kind::Project ? grant.item.id : projectOf(grant.item);
            if (!m_originals.contains(place)) {
                const Rules earlier = byItem.value(grant.item.id).rules;
                (byItem[grant.item.id] = grant).rules.insert(earlier);
            }
        }
        QStringList above;
        QStringList own;
        for (const SavedRules& grant : std::as_const(byItem)) {
            const Rules current = cachedRulesOf(m_database, grant.item.id);
            Rules change = withGroupsSwapped(changeBetween({}, grant.rules), m_swaps);
            if (change.removeIf(
                    [&](const Rules::iterator& rule) { return reachesPattern(grant.item.id, rule.key()); }) > 0) {
                above << inQuotes(grant.name);
            }
            change.removeIf([&](const Rules::iterator& rule) {
                own << (current.value(rule.key(), rule.value()) == rule.value() ? QStringList()
                                                                                : QStringList{inQuotes(grant.name)});
                return current.contains(rule.key());
            });
            change = withoutUnguardedAllows(change, m_facts.rulesOfSets.value(grant.item.id));
            if (!change.isEmpty()) {
                Step step = setRulesStep(m_database, grant.item, grant.name, current, change);
                step.summary = describeRules(m_database, grant.item.kind(), change, m_newGroups);
                step.premises << liesWithin({}, {m_wish.patternId}) << hasRules(grant.item, grant.name, {}, current);
                addRuleStep(step);
            }
        }
        if (!above.isEmpty()) {
            m_plan.notes << Tr::tr("Some permissions on %1 are not given to the new groups, because they would open "
                                   "the original project to them.")
                                .arg(someOf(above, 5));
        }
        if (own.removeDuplicates(); !own.isEmpty()) {
            m_plan.notes
                << Tr::tr("A new group has a different permission of its own on %1, and keeps it.").arg(someOf(own, 5));
        }
    }

    QString projectOf(const ItemRef& item) const {
        const Record record = findRecord(m_database, item);
        return (item.kind() == Kind::View ? findRecord(m_database, {Kind::Workbook, record[field::workbookId]})
                                          : record)[field::projectId];
    }

    void addNotes() {
        QStringList staying;
        for (const ItemRef& grantee : std::as_const(m_named)) {
            if (const Record known = findRecord(m_database, grantee); !m_swaps.contains(grantee.id)) {
                staying << (known.isNull() ? grantee.id : known.name());
            }
        }
        staying.sort();
        if (!staying.isEmpty() && !m_swaps.isEmpty()) {
            m_plan.notes
                << Tr::tr(
                       "These users and groups get the same permissions in the copy as they have in the original: %1.")
                       .arg(someOf(staying, 10));
        }
        for (const GroupSwap& swap : std::as_const(m_facts.swaps)) {
            if (!m_named.contains(swap.old.id())) {
                m_plan.notes
                    << Tr::tr("The group %1 has no permissions on the original projects, so %2 gets none in the copy.")
                           .arg(inQuotes(swap.old.name()), inQuotes(swap.newName));
            }
        }
        m_plan.notes.removeDuplicates();
    }

    Database& m_database;
    const CopyWish m_wish;
    const PatternFacts m_facts;
    const ProjectTree& m_tree;
    /// The pattern and the projects below it, each after its parent.
    const QStringList m_originals;
    const QString m_parentId;
    Plan m_plan;
    GroupSwaps m_swaps;
    /// By placeholder.
    GranteeLabels m_newGroups;
    QHash<QString, std::shared_ptr<Premise>> m_groupPremises;
    /// The step that creates each new group, by its placeholder, and each project's copy, by the original's id.
    QHash<QString, qsizetype> m_creations;
    QHash<QString, QString> m_paths;
    /// The originals whose copies hold rules of their own, and those whose copies pass a lock on to their children.
    QSet<QString> m_holders;
    QSet<QString> m_underLock;
    /// The users, groups and group sets that the pattern's rules name, by id.
    QHash<QString, ItemRef> m_named;
};

} // namespace

Plan planCopyFromFacts(Database& database, const CopyWish& wish, const PatternFacts& facts) {
    return CopyPlanner(database, wish, facts).run();
}

} // namespace tw
