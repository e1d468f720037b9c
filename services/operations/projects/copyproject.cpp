// A new team's projects, groups, permissions and people, made after the pattern of another team's.

#include "services/access/capabilities.h"
#include "services/cache/pastedusers.h"
#include "services/operations/common/operation.h"
#include "services/operations/people/peoplepremises.h"
#include "services/operations/people/userimport.h"
#include "services/operations/projects/copyplanner.h"
#include "services/operations/projects/projectsteps.h"
#include "services/tableau/permissions.h"

namespace tw {
namespace {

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
    co_await site->ask(requireNoUnfinishedCopy, facts.tree, parentId, wish.name);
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
        const QList<Record> sets = co_await site->ask(setsHolding, swap.old.id());
        for (const Record& set : sets) {
            const QList<SavedRules> grants = co_await findGrants(run, set.id(), false);
            for (const SavedRules& grant : grants) {
                facts.rulesOfSets[grant.item.id].insert(grant.rules);
            }
        }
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
        const QList<Record> users =
            usersInPastedList(database, named == groups.end() ? text : text.mid(group.size() + 1)).all();
        if (users.isEmpty()) {
            throw Error(Fault::BadInput, Tr::tr("The list of members for %1 has nobody in it.").arg(inQuotes(group)));
        }
        for (const Record& user : users) {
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

/// Nobody joins a team whose project could not be made.
void makeMembersWaitForProject(Plan& plan) {
    const auto top = std::ranges::find(plan.steps, Kind::Project, [](const Step& step) { return step.item.kind(); });
    const qsizetype index = top - plan.steps.begin();
    for (Step& step : plan.steps) {
        if (std::holds_alternative<MembershipEdit>(step.effect())) {
            step.needs << index;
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
        makeMembersWaitForProject(plan);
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
    const auto withoutUsers = operation.flag(
        {.name = input::withoutUsers, .help = Tr::tr("Leave out what the original allows to individual users")});
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        CopyWish wish{in[pattern].id(), in[name].trimmed(), std::nullopt, in[swaps],
                      in[outside],      in[file],           in[joiners],  in[withoutUsers]};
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
