#include "services/access/capabilities.h"
#include "services/core/text.h"
#include "services/plans/edits.h"
#include "services/plans/offboard.h"
#include "services/plans/people.h"
#include "ui/dialogs/formdialog.h"
#include "ui/frame/editactions.h"

namespace tw {
namespace {

QList<Choice> roleChoices() {
    QList<Choice> choices;
    for (const QString& role : siteRoles()) {
        choices.append({role, roleLabel(role)});
    }
    return choices;
}

void askForUser(Shell& shell, QWidget* owner) {
    auto* form = new FormDialog(shell, Tr::tr("Add a user"), owner);
    const auto name = form->addText("name", Tr::tr("User name"), {}, Tr::tr("On Tableau Cloud, their email address"));
    const auto role = form->addChoice("role", Tr::tr("Site role"), roleChoices(), "Viewer");
    form->openWith([=](Database&) { return planAddUser(name(), role()); });
}

void askForGroup(Shell& shell, QWidget* owner) {
    const QList<Record> users = shell.canEdit({"user"}) ? shell.selected() : QList<Record>();
    auto* form = new FormDialog(shell, Tr::tr("New group"), owner);
    const auto name = form->addText("name", Tr::tr("Name"));
    const std::function<bool()> withUsers =
        users.isEmpty() ? [] { return false; }
                        : form->addFlag("withUsers", Tr::tr("Add %1 to it").arg(namesOf(users)), true);
    form->openWith([=](Database&) { return planCreateGroup(name(), withUsers() ? users : QList<Record>()); });
}

void askForRole(Shell& shell, QWidget* owner, const QList<Record>& users) {
    auto* form = new FormDialog(shell, Tr::tr("Change the site role of %1").arg(namesOf(users)), owner);
    const auto role = form->addChoice("role", Tr::tr("Site role"), roleChoices(), users.first().text("site_role"));
    form->openWith([=](Database& database) { return planEdits(database, users, {{"site_role", role()}}); });
}

void askToOffboard(Shell& shell, QWidget* owner, const Record& leaver) {
    auto* form = new FormDialog(shell, Tr::tr("Offboard %1").arg(inQuotes(leaver.name())), owner);
    const auto successor = form->addItem("successor", Tr::tr("Successor"), {"users"});
    const auto remove = form->addFlag("remove", Tr::tr("Then remove them from the site, instead of unlicensing them"));
    form->addNote(Tr::tr("Their projects, workbooks, data sources, flows and custom views go to the successor."));
    QObject::connect(form, &FormDialog::previewing, form, [=](PlanDialog* dialog) {
        if (remove()) {
            dialog->askToType(leaver.name(), Tr::tr("Offboard"));
        }
    });
    form->openWith([=, site = &shell.site]() -> PlanDialog::Planner {
        return [site, leaver, to = successor(), removes = remove()](const std::stop_token& stop) {
            return planOffboard(site, leaver, to, removes, stop);
        };
    });
}

/// The selection is users, rows of a group's members, or a group; the form asks for the other side.
void askForMembers(Shell& shell, QWidget* owner, const QList<Record>& selected, bool member) {
    const bool isGroup = selected.first().stream().kind == "group";
    QList<Record> users;
    for (const Record& each : isGroup ? QList<Record>() : selected) {
        users << findRecord(shell.site.database(), {&stream("users"), each.id()});
    }
    users.removeIf([](const Record& user) { return user.isNull(); });
    const Record known = isGroup
                             ? selected.first()
                             : findRecord(shell.site.database(),
                                          {&stream("groups"), member ? QString() : selected.first().text("group_id")});
    auto* form = new FormDialog(shell,
                                (member ? Tr::tr("Add %1 to a group") : Tr::tr("Remove %1 from a group"))
                                    .arg(isGroup ? Tr::tr("a user") : namesOf(users)),
                                owner);
    const std::function<Record()> user = isGroup ? form->addItem("user", Tr::tr("User"), {"users"}) : nullptr;
    const auto group = form->addItem("group", Tr::tr("Group"), {"groups"}, known);
    form->openWith([=](Database&) { return planMembers(group(), user ? QList<Record>{user()} : users, member); });
}

} // namespace

void addPeopleActions(Shell& shell, QWidget* owner) {
    const auto writable = [&shell] { return shell.isWritable(); };
    const QStringList people{"user", "group_user", "group"};
    addEdit(shell, owner,
            {.id = "role",
             .menu = Menu::Access,
             .text = Tr::tr("Change site role…"),
             .icon = "person-gear",
             .startsGroup = true},
            {"user"}, [&shell, owner](const QList<Record>& users) { askForRole(shell, owner, users); });
    shell.actions.add(owner, {.id = "offboard",
                              .menu = Menu::Access,
                              .text = Tr::tr("Offboard…"),
                              .icon = "door-open",
                              .run = [&shell, owner] { askToOffboard(shell, owner, shell.onlySelected()); },
                              .isEnabled = [&shell, writable] { return writable() && shell.selection.isOne("user"); },
                              .contextual = true});
    addEdit(shell, owner,
            {.id = "addMember", .menu = Menu::Access, .text = Tr::tr("Add to group…"), .icon = "person-plus"}, people,
            [&shell, owner](const QList<Record>& items) { askForMembers(shell, owner, items, true); });
    addEdit(shell, owner,
            {.id = "removeMember", .menu = Menu::Access, .text = Tr::tr("Remove from group…"), .icon = "person-dash"},
            people, [&shell, owner](const QList<Record>& items) { askForMembers(shell, owner, items, false); });
    addEdit(shell, owner, {.id = "deleteGroup", .menu = Menu::Access, .text = Tr::tr("Delete group…"), .icon = "trash"},
            {"group"}, [&shell, owner](const QList<Record>& groups) {
                guardDeletion(
                    PlanDialog::openFor(shell, owner, [groups](Database&) { return planDeleteGroups(groups); }),
                    groups);
            });
    shell.actions.add(owner, {.id = "addUser",
                              .menu = Menu::Access,
                              .text = Tr::tr("Add user…"),
                              .icon = "person-plus",
                              .run = [&shell, owner] { askForUser(shell, owner); },
                              .isEnabled = writable});
    shell.actions.add(owner, {.id = "newGroup",
                              .menu = Menu::Access,
                              .text = Tr::tr("New group…"),
                              .icon = "people",
                              .run = [&shell, owner] { askForGroup(shell, owner); },
                              .isEnabled = writable});
}

} // namespace tw
