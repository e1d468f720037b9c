#include "services/access/capabilities.h"
#include "services/cache/builtinitems.h"
#include "services/cache/status.h"
#include "services/operations/common/operation.h"
#include "services/operations/common/premises.h"
#include "services/operations/content/edit.h"
#include "services/operations/people/groupsteps.h"
#include "services/operations/people/people.h"
#include "services/operations/people/peoplepremises.h"
#include "services/reviews/review.h"

namespace tw {
namespace {

void refuseAllUsers(Database& database, const QList<Record>& groups) {
    const auto found = std::ranges::find(groups, allUsersId(database), &Record::id);
    if (found != groups.end()) {
        throw Error(Fault::BadInput, Tr::tr("Tableau keeps every user in the group %1, so you cannot delete it or "
                                            "change its members. Change its permissions instead.")
                                         .arg(found->name()));
    }
}

Operation createGroupOperation() {
    Operation operation{.command = "group create", .help = Tr::tr("Create a local group")};
    operation.entries = {{.id = "newGroup",
                          .text = Tr::tr("New group…"),
                          .title = Tr::tr("New group"),
                          .menu = Menu::Groups,
                          .icon = "people",
                          .selection = {Kind::User},
                          .takes = MenuEntry::Takes::Suggestion}};
    const auto name = operation.text(
        {.name = input::name, .help = Tr::tr("The group's name"), .label = Tr::tr("Name"), .fieldName = "name"});
    const auto members = operation.items({.name = "--member",
                                          .help = Tr::tr("A user to add to it"),
                                          .label = Tr::tr("Add %1 to it"),
                                          .fieldName = "withUsers",
                                          .valueName = "USER",
                                          .kinds = {Kind::User}});
    operation.planFromCache = [=](Database&, const Inputs& in) { return planCreateGroup(in[name], in[members]); };
    return operation;
}

Operation deleteGroupsOperation() {
    Operation operation{.command = "group delete", .help = Tr::tr("Delete groups")};
    operation.entries = {{.id = "deleteGroup",
                          .text = Tr::tr("Delete group…"),
                          .title = Tr::tr("Delete %1"),
                          .menu = Menu::Groups,
                          .icon = "trash",
                          .selection = {Kind::Group}}};
    operation.note = Tr::tr("Tableau deletes a group's permissions with the group. To find them all, Tabwarden first "
                            "reads the site's permissions again.");
    const auto groups = operation.items({.name = "GROUP", .help = Tr::tr("LUIDs or names"), .kinds = {Kind::Group}});
    const QString trustHelp = Tr::tr("Use the permissions in the cache, which is quicker but can miss a new rule");
    const auto trusts =
        operation.flag({.name = "--trust-cache", .help = trustHelp, .label = trustHelp, .fieldName = "trustCache"});
    operation.planFromCache = [=](Database& database, const Inputs& in) {
        return planDeleteGroups(database, in[groups], in[trusts]);
    };
    return operation;
}

Plan planMinimumRole(Database& database, const QList<Record>& groups, const QString& role) {
    if (const auto found = std::ranges::find_if(groups, isFromDirectory); found != groups.end()) {
        throw Error(Fault::BadInput, Tr::tr("%1 comes from a directory. Set its minimum site role in Tableau, where it "
                                            "is imported.")
                                         .arg(inQuotes(found->name())));
    }
    const bool clears = role == "Unlicensed";
    Plan plan = planEdits(database, groups, {{field::minimumSiteRole, clears ? QString() : role}});
    plan.title = Tr::tr("Change the minimum site role of %1").arg(namesOf(groups));
    for (Step& step : plan.steps) {
        step.warning =
            clears ? QString()
                   : Tr::tr("Members with a lower site role get this one when they sign in, which uses a licence.");
    }
    return plan;
}

Operation minimumRoleOperation() {
    Operation operation{.command = "group role",
                        .help = Tr::tr("Set the site role that members get when they sign in")};
    operation.entries = {{.id = "minimumRole",
                          .text = Tr::tr("Minimum site role…"),
                          .title = Tr::tr("The minimum site role of %1"),
                          .menu = Menu::Groups,
                          .icon = "person-gear",
                          .selection = {Kind::Group}}};
    const auto groups = operation.items({.name = "GROUP", .help = Tr::tr("LUIDs or names"), .kinds = {Kind::Group}});
    Parameter choice{.name = "--to",
                     .help = Tr::tr("Such as Viewer; Unlicensed for none"),
                     .label = Tr::tr("Minimum site role"),
                     .fieldName = "role",
                     .valueName = "ROLE",
                     .required = true,
                     .initialColumn = field::minimumSiteRole};
    for (const QString& each : siteRoles()) {
        if (each != "ServerAdministrator") {
            choice.choices.append({each, each == "Unlicensed" ? Tr::tr("None") : roleLabel(each)});
        }
    }
    const auto role = operation.choice(choice);
    operation.planFromCache = [=](Database& database, const Inputs& in) {
        return planMinimumRole(database, in[groups], parseSiteRole(in[role]));
    };
    return operation;
}

Operation membersOperation(bool adds) {
    const Kinds selection{Kind::User, Kind::GroupUser, Kind::Group};
    Operation operation{.command = "member add", .help = Tr::tr("Add users to a group")};
    operation.entries = {{.id = "addMember",
                          .text = Tr::tr("Add to group…"),
                          .title = Tr::tr("Add to a group: %1"),
                          .menu = Menu::Groups,
                          .icon = "person-plus",
                          .selection = selection}};
    if (!adds) {
        operation = {.command = "member remove", .help = Tr::tr("Remove users from a group")};
        operation.entries = {{.id = "removeMember",
                              .text = Tr::tr("Remove from group…"),
                              .title = Tr::tr("Remove from a group: %1"),
                              .menu = Menu::Groups,
                              .icon = "person-dash",
                              .selection = selection}};
    }
    const auto group = operation.item({.name = input::group,
                                       .help = Tr::tr("A LUID or name"),
                                       .label = Tr::tr("Group"),
                                       .fieldName = "group",
                                       .kinds = {Kind::Group}});
    const auto users = operation.items({.name = input::users,
                                        .help = Tr::tr("LUIDs, names or email addresses"),
                                        .label = Tr::tr("Users"),
                                        .fieldName = "user",
                                        .kinds = {Kind::User}});
    // The selection is a group, users, or rows of groups' members. The form asks for the other side.
    operation.inputsFromSelection = [=](Database& database, const QList<Record>& selected) {
        Inputs inputs;
        if (selected.first().kind() == Kind::Group) {
            return inputs.setItems(group.name, selected.first(1));
        }
        QList<Record> people;
        QSet<QString> groupIds;
        for (const Record& each : selected) {
            people << Record({Kind::User, each.id()}, each.name());
            groupIds << each[field::groupId];
        }
        if (const Record only = findRecord(database, {Kind::Group, *groupIds.begin()});
            !adds && groupIds.size() == 1 && !only.isNull()) {
            inputs.setItems(group.name, QList<Record>{only});
        }
        return inputs.setItems(users.name, people);
    };
    if (!adds) {
        operation.text({.name = input::review,
                        .help = Tr::tr("The open access review whose evidence should include this change"),
                        .valueName = "NAME"});
    }
    operation.planFromCache = [=](Database& database, const Inputs& in) {
        Plan plan = planMembers(database, in[group], in[users], adds);
        if (in.given(input::review)) {
            plan.recordFirst = [review = openReviewNamed(database, in[input::review]).number,
                                id = plan.id](Store& store) { addPlanToReview(store, review, id); };
        }
        return plan;
    };
    return operation;
}

} // namespace

Step memberStep(const ItemRef& user, const QString& userName, const Record& group, bool isMember) {
    Step step = memberStep(user, userName, {group.id(), isMember}, group.name());
    step.premises << hasValues(group.ref(), {{field::name, group.name()}}, group.name());
    if (isFromDirectory(group)) {
        step.warning =
            Tr::tr("This group comes from a directory. The next sync with that directory may reverse this change.");
    }
    return step;
}

QList<Step> leaveLicensingGroupsSteps(Database& database, const Record& user, const QList<Record>& groups) {
    QList<Step> steps;
    for (const Record& group : groups) {
        if (rankOf(group[field::minimumSiteRole]) > 0 && group[field::grantLicenseMode] != "onSync" &&
            group.id() != allUsersId(database)) {
            steps << memberStep(user.ref(), user.name(), group, false);
            steps.last().summary +=
                ' ' + Tr::tr("Otherwise this group would license the user again at their next sign-in.");
        }
    }
    return steps;
}

Plan planCreateGroup(const QString& name, const QList<Record>& members) {
    const Step group = createGroupStep(name);
    QList<Step> steps{group};
    for (const Record& user : members) {
        steps.emplace_back(memberStep(user.ref(), user.name(), {group.placeholder, true}, group.name)).needs = {0};
    }
    return makePlan(group.summary.chopped(1), steps);
}

Plan planDeleteGroups(Database& database, const QList<Record>& groups, bool trustsCachedRules) {
    const bool knowsRules = statusOf(database, stream(Kind::Permission)).hasBaseline;
    QList<Step> steps;
    refuseAllUsers(database, groups);
    for (const Record& group : groups) {
        Step& step = steps.emplace_back(deleteGroupStep(group.ref(), group.name(), trustsCachedRules));
        if (!database.value("SELECT 1 FROM fetched WHERE stream = 'group_users' AND parent_id = ?", {group.id()})
                 .isNull()) {
            step.premises << noMembersBut(
                database.texts("SELECT id FROM group_users_rows WHERE parent_id = ?", {group.id()}));
        }
        if (knowsRules && !trustsCachedRules) {
            step.premises << noRulesBut(mentionsOf(database, group.id()));
        }
    }
    Plan plan = makePlan(Tr::tr("Delete %1").arg(namesOf(groups)), steps);
    plan.confirmation = confirmationFor(groups);
    return plan;
}

Plan planMembers(Database& database, const Record& group, const QList<Record>& users, bool isMember) {
    refuseAllUsers(database, {group});
    QList<Step> steps;
    for (const Record& user : users) {
        steps << memberStep(user.ref(), user.name(), group, isMember);
    }
    return makePlan(
        (isMember ? Tr::tr("Add %1 to %2") : Tr::tr("Remove %1 from %2")).arg(namesOf(users), inQuotes(group.name())),
        steps);
}

void declareGroups(Catalog& catalog) {
    catalog.operations << createGroupOperation() << membersOperation(true) << membersOperation(false)
                       << minimumRoleOperation() << deleteGroupsOperation();
    addGroupSteps(catalog.types);
}

} // namespace tw
