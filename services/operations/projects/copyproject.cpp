// A new team's projects, groups, permissions and people, made after the pattern of another team's.
//
// All the projects are created while the topmost has no rules, so that none inherits any. Only then does each get its
// own.

#include "services/access/capabilities.h"
#include "services/access/pattern.h"
#include "services/access/rulestore.h"
#include "services/cache/pastedusers.h"
#include "services/cache/resolve.h"
#include "services/operations/common/operation.h"
#include "services/operations/common/premises.h"
#include "services/operations/inventory/grants.h"
#include "services/operations/people/groupsteps.h"
#include "services/operations/people/userimport.h"
#include "services/operations/projects/projectsteps.h"
#include "services/tableau/permissions.h"

namespace tw {
namespace {

struct CopyWish {
    QString patternId;
    QString name;
    /// Not set for the pattern's own parent. Empty for the top level.
    std::optional<QString> parentId;
    QStringList swaps;
    bool withOutsideRules = false;
    QString membersFile;
    /// Each as "NEW=USER".
    QStringList joiners;
};

/// What the server says of the pattern.
struct PatternFacts {
    ProjectTree tree;
    /// The rules and defaults of each project that governs itself or others, by its id.
    QHash<QString, Rules> rules;
    QList<GroupSwap> swaps;
    /// The rules that name the swapped groups, anywhere on the site.
    QList<SavedRules> grants;
};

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
    Rules withoutUnguardedAllows(Rules rules) {
        for (const RuleKey& key : rules.keys()) {
            const Record set = key.granteeKind == kindName(Kind::GroupSet)
                                   ? findRecord(m_database, {Kind::GroupSet, key.granteeId})
                                   : Record();
            for (const QString& old : set.isNull() ? QStringList() : set[field::groupIds]) {
                if (!m_swaps.contains(old)) {
                    continue;
                }
                m_plan.notes << Tr::tr("The group set %1 holds a group that is replaced, so its permissions in the "
                                       "copy still apply to the old team and not to the new one.")
                                    .arg(inQuotes(set.name()));
                const RuleKey allowed{key.scope, kindName(Kind::Group), m_swaps[old], key.capability};
                if (rules.value(key) == "Deny" && rules.value(allowed) == "Allow") {
                    rules.remove(allowed);
                    m_plan.fallsShort = true;
                    m_plan.notes << Tr::tr("The new group is not allowed what %1 is denied. Make a group set for the "
                                           "new team, deny it the same, and then allow the rest.")
                                        .arg(inQuotes(set.name()));
                }
            }
        }
        return rules;
    }

    void addRules(const QString& id) {
        if (!m_holders.contains(id)) {
            return;
        }
        const Rules rules = changeBetween({}, m_facts.rules.value(m_tree.rulerOf(id)));
        for (const RuleKey& key : rules.keys()) {
            m_named[key.granteeId] = {findKind(key.granteeKind), key.granteeId};
        }
        Step step = rulesOfNewProjectStep(m_database, {Kind::Project, copyOf(id)}, m_paths[id],
                                          withoutUnguardedAllows(withGroupsSwapped(rules, m_swaps)), m_newGroups);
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
            if (!change.isEmpty()) {
                Step step = setRulesStep(m_database, grant.item, grant.name, current, change);
                step.summary = describeRules(m_database, grant.item.kind(), change, m_newGroups);
                step.premises << liesWithin({}, {m_wish.patternId});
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

Plan planCopyFromFacts(Database& database, const CopyWish& wish, const PatternFacts& facts) {
    return CopyPlanner(database, wish, facts).run();
}

Task<> readPatternRules(Site* site, QString id, PatternFacts* into, std::stop_token stop) {
    const auto [rules, error] = co_await attempt(readRulesOfProject(&site->session(), id, stop));
    if (error) {
        throw error->withMessage(Tr::tr("Nothing was copied, because the permissions of %1 could not be read. %2")
                                     .arg(inQuotes(into->tree.pathOf(id)), error->message()));
    }
    into->rules[id] = rules;
}

Task<PatternFacts> readPatternFacts(Site* site, CopyWish wish, std::stop_token stop) {
    const SignIn signIn = co_await site->open(stop);
    PlanRun reading(site, {}, signIn.userId, stop);
    PatternFacts facts;
    facts.swaps = co_await site->ask(parseGroupSwaps, wish.swaps);
    facts.tree = co_await reading.reads.projects();
    const QString parentId = wish.parentId.value_or(facts.tree.parentOf(wish.patternId));
    if (facts.tree.project(wish.patternId).isNull() || (!parentId.isEmpty() && facts.tree.project(parentId).isNull())) {
        throw Error(Fault::BadInput, Tr::tr("The project to copy, or the one to put the copy in, is no longer on the "
                                            "site. Sync and choose another."));
    }
    requireFreeProjectName(facts.tree, parentId, wish.name);
    QStringList rulers;
    for (const QString& id : facts.tree.subtree(wish.patternId)) {
        rulers << facts.tree.rulerOf(id);
    }
    rulers.removeDuplicates();
    auto readingRules = forEachIndex(rulers.size(), site->connection().parallel, [&](qsizetype index) {
        return readPatternRules(site, rulers.at(index), &facts, stop);
    });
    co_await readingRules;
    const StepRun run(&reading, 0, StepRun::Phase::Unsent);
    for (const GroupSwap& swap : wish.withOutsideRules ? facts.swaps : QList<GroupSwap>()) {
        facts.grants << co_await findGrants(run, swap.old.id(), false);
    }
    co_return facts;
}

/// The people of the file and those who were named, each with the groups that they join.
UserFile peopleOfCopy(Database& database, const CopyWish& wish, const QList<GroupSwap>& swaps) {
    QMap<QString, QString> groups;
    for (const GroupSwap& swap : swaps) {
        groups[folded(swap.newName)] = swap.newName;
    }
    const auto onlyGroup = [&groups](const QString& user) {
        if (groups.size() != 1) {
            throw Error(
                Fault::BadInput,
                Tr::tr("It is not clear which group %1 should join. Name their groups, or have exactly one new group.")
                    .arg(inQuotes(user)));
        }
        return groups.first();
    };
    UserFile people = wish.membersFile.isEmpty() ? UserFile() : readUserFile(wish.membersFile);
    if (people.users.isEmpty() && !wish.membersFile.isEmpty()) {
        throw Error(Fault::BadInput, Tr::tr("The file of members has nobody in it. Give another file, or none."));
    }
    for (ListedUser& user : people.users) {
        user.groups = user.groups.isEmpty() ? QStringList{onlyGroup(user.name)} : user.groups;
    }
    for (const QString& text : wish.joiners) {
        const auto named = std::ranges::find_if(
            groups, [&text](const QString& name) { return text.startsWith(name + '=', Qt::CaseInsensitive); });
        const QString group = named == groups.end() ? onlyGroup(text) : *named;
        for (const Record& user :
             usersInPastedList(database, named == groups.end() ? text : text.mid(group.size() + 1)).all()) {
            const QString login = isFromDirectory(user) ? user[field::domain] + '\\' + user.name() : user.name();
            const auto listed = std::ranges::find_if(people.users, [&](const ListedUser& each) {
                return folded(each.name) == folded(login) || folded(each.name) == folded(user.name());
            });
            (listed == people.users.end() ? people.users.emplace_back(ListedUser{.name = login}) : *listed).groups
                << group;
        }
    }
    return people;
}

/// A file of members can do more than fill the new groups.
void warnOfSurprises(Plan& plan, const QList<GroupSwap>& swaps) {
    for (Step& step : plan.steps) {
        const Effect effect = step.effect();
        const auto* edit = std::get_if<ItemEdit>(&effect);
        const auto* membership = std::get_if<MembershipEdit>(&effect);
        if (edit != nullptr && rankOf(edit->after[field::siteRole]) < rankOf(edit->before[field::siteRole])) {
            step.warning = Tr::tr("The file lowers the site role that this user has now.");
        } else if (membership != nullptr && std::ranges::any_of(swaps, [membership](const GroupSwap& swap) {
                       return swap.old.id() == membership->groupId;
                   })) {
            step.warning = Tr::tr("The file puts this user in a group of the old team.");
        }
    }
}

Task<Plan> planProjectCopy(Site* site, CopyWish wish, std::stop_token stop) {
    const Freshness lists{wish.joiners.isEmpty() ? Kinds{Kind::Project, Kind::Group, Kind::GroupSet}
                                                 : Kinds{Kind::Project, Kind::Group, Kind::GroupSet, Kind::User}};
    const Freshened fresh = co_await freshen(site, lists, stop);
    fresh.require(Tr::tr("Nothing was copied."));
    const PatternFacts facts = co_await readPatternFacts(site, wish, stop);
    const UserFile people = co_await site->ask(peopleOfCopy, wish, facts.swaps);
    Plan plan = co_await site->ask(planCopyFromFacts, wish, facts);
    if (!people.users.isEmpty()) {
        plan = co_await withUsersImported(site, plan, people, stop);
        warnOfSurprises(plan, facts.swaps);
    }
    noteFreshness(plan, fresh);
    co_return plan;
}

} // namespace

void declareProjectCopy(Catalog& catalog) {
    Operation operation{
        .command = "project copy",
        .help = Tr::tr("Set up a new team: copy a project's nested projects, locks and permissions, with new groups")};
    operation.entries = {{.id = "copyProject",
                          .text = Tr::tr("Copy for a new team…"),
                          .menu = Menu::Projects,
                          .icon = "folder-plus",
                          .selection = {Kind::Project},
                          .takes = MenuEntry::Takes::Suggestion}};
    const auto pattern = operation.subject({Kind::Project});
    const auto name = operation.text(
        {.name = input::newName, .help = Tr::tr("The name of the copy"), .valueName = "NAME", .required = true});
    const auto parent =
        operation.item({.name = input::parent,
                        .help = Tr::tr("The project to put the copy in; by default that of the original"),
                        .kinds = {Kind::Project}});
    const auto topLevel = operation.flag({.name = input::topLevel, .help = Tr::tr("Put the copy at the top level")});
    const auto swaps =
        operation.texts({.name = input::groupSwaps,
                         .help = Tr::tr("Give NEW the permissions of OLD in the copy, creating NEW if it is missing"),
                         .valueName = "OLD=NEW"});
    const auto outside = operation.flag(
        {.name = input::outsideRules,
         .help = Tr::tr(
             "Also give NEW the permissions that OLD has outside the original, such as on shared data sources")});
    const auto file = operation.file(
        {.name = input::membersFile,
         .help = Tr::tr("People to add, in a file as for `user import`; those with no groups join the one NEW"),
         .valueName = "FILE"});
    const auto joiners = operation.texts({.name = input::joiners,
                                          .help = Tr::tr("Users of the site who join NEW, with commas between them"),
                                          .valueName = "[NEW=]USERS"});
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        CopyWish wish{in[pattern].id(), in[name].trimmed(), std::nullopt, in[swaps],
                      in[outside],      in[file],           in[joiners]};
        if (in[topLevel] && !in[parent].isNull()) {
            throw Error(Fault::BadInput, Tr::tr("Give --parent or --top-level, not both."));
        }
        if (wish.withOutsideRules && wish.swaps.isEmpty()) {
            throw Error(Fault::BadInput, Tr::tr("Permissions outside the project can be given only to a new group. On "
                                                "the command line, add --group OLD=NEW."));
        }
        if (in[topLevel] || !in[parent].isNull()) {
            wish.parentId = in[parent].id();
        }
        return planProjectCopy(site, wish, stop);
    };
    catalog.operations << operation;
}

} // namespace tw
