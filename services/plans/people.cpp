#include "services/plans/people.h"

#include "services/access/capabilities.h"
#include "services/access/model.h"
#include "services/core/text.h"
#include "services/plans/action.h"
#include "services/plans/edits.h"
#include "services/plans/rules.h"
#include "services/tableau/listing.h"

#include <QJsonArray>
#include <QUuid>

namespace tw {
namespace {

Step memberStep(const QString& groupId, const QString& groupName, const QString& userId, const QString& userName,
                bool member) {
    return {member ? "member_add" : "member_remove",
            {&stream("users"), userId},
            userName,
            {},
            {{"group_id", groupId}, {"group_name", groupName}},
            (member ? Tr::tr("Add to the group %1.") : Tr::tr("Remove from the group %1.")).arg(inQuotes(groupName))};
}

Step creationStep(const QString& streamName, const QString& name,
                  const QString& was = QUuid::createUuid().toString(QUuid::WithoutBraces)) {
    const Stream& kind = stream(streamName);
    if (name.trimmed().isEmpty()) {
        throw Error(Fault::BadInput, Tr::tr("A %1 needs a name.").arg(kind.singular.toLower()));
    }
    requireXmlText(name, Tr::tr("name"));
    return {kind.kind + "_create",
            {&kind},
            name.trimmed(),
            {{"was", was}},
            {{"name", name.trimmed()}},
            Tr::tr("Create the group %1.").arg(inQuotes(name.trimmed()))};
}

Step deleteGroupStep(const ItemRef& group, const QString& name) {
    return {"group_delete",
            group,
            name,
            {{"name", name}},
            {},
            Tr::tr("Delete the group %1, with its rules.").arg(inQuotes(name)),
            Tr::tr("An undo makes a new local group with its members and the rules in the cache, but not its place in "
                   "group sets or its minimum site role.")};
}

void refuseAllUsers(const Record& group) {
    if (group.name() == allUsersGroup) {
        throw Error(Fault::BadInput, Tr::tr("Tableau keeps everybody in All Users. Change its rules instead."));
    }
}

class CreateByName : public Action {
public:
    Task<Seen> read(StepCall call) const override {
        const ListRequest request{
            .stream = call.step.item.stream, .filter = nameFilter(call.step.name), .stop = call.stop};
        const WholeList list = co_await readWholeList(&call.site->session(), request);
        const auto found = std::ranges::find(list.records, folded(call.step.name),
                                             [](const Record& each) { return folded(each.name()); });
        co_return found == list.records.end() ? Seen() : Seen{*found};
    }

    bool isInEffect(const Step& /*step*/, const Seen& current) const override { return !current.item.isNull(); }

    Task<QString> conflict(StepCall call, Seen current) const override {
        const bool differs = !current.item.isNull() && call.step.after.contains("site_role") &&
                             call.step.after.value("site_role") != current.item.text("site_role");
        co_return differs ? Tr::tr("This user is on the site already, as %1. Change their site role instead.")
                                .arg(roleLabel(current.item.text("site_role")))
                          : QString();
    }

    Task<std::optional<Seen>> send(StepCall call, Seen /*current*/) const override {
        const Request request{.method = "POST",
                              .path = call.step.item.stream->path,
                              .body = writeXml({elementFor(*call.step.item.stream, call.step.after)})};
        co_return co_await call.writeItem(request);
    }

    void keep(Store& store, const Step& step, const Seen& seen, bool written) const override {
        Action::keep(store, step, seen, written);
        if (written && step.item.stream->kind == "group") {
            store.putChildren(stream("group_users"), step.item.id, "0", {}, true);
        }
    }

    QList<Step> reverse(Database& /*database*/, const Step& step) const override {
        return {
            step.item.stream->kind == "group"
                ? deleteGroupStep(step.item, step.name)
                : removeUserStep(withValues(Record(*step.item.stream), {{"id", step.item.id}, {"name", step.name}}))};
    }
};

class DeleteGroup : public DeleteAction {
public:
    Task<QJsonObject> save(StepCall call, Seen /*current*/) const override {
        const ListRequest request{.stream = &stream("group_users"), .parent = call.step.item, .stop = call.stop};
        const WholeList list = co_await readWholeList(&call.site->session(), request);
        QJsonObject members;
        for (const Record& user : list.records) {
            members[user.id()] = user.name();
        }
        const AccessModel model = loadAccessModel(call.site->database());
        QJsonArray grants;
        for (const AccessModel::Item& item : model.items) {
            Rules rules = model.holdsOwnRules(item) ? model.rulesOver(item).value_or(Rules()) : Rules();
            rules.removeIf([&call](const Rules::iterator& rule) { return rule.key().granteeId != call.step.item.id; });
            if (!rules.isEmpty()) {
                grants.append(QJsonObject{
                    {"kind", item.kind}, {"id", item.id}, {"name", item.name}, {"rules", rulesToJson(rules)}});
            }
        }
        co_return QJsonObject{{"members", members}, {"grants", grants}};
    }

    QList<Step> reverse(Database& /*database*/, const Step& step) const override {
        QList<Step> steps{creationStep("groups", step.name, step.item.id)};
        const QJsonObject members = step.before["members"].toObject();
        for (const QString& user : members.keys()) {
            steps << memberStep(step.item.id, step.name, user, members[user].toString(), true);
        }
        for (const QJsonValue grant : step.before["grants"].toArray()) {
            Step& rules = steps.emplace_back(restoreRulesStep(grant));
            rules.action = "permission_set";
            rules.before["rules"] = QJsonObject();
            rules.summary = Tr::tr("Put back the rules of the group %1.").arg(inQuotes(step.name));
        }
        return steps;
    }
};

class Membership : public Action {
public:
    Task<Seen> read(StepCall call) const override {
        const ListRequest request{.stream = &stream("groups"), .parent = call.step.item, .stop = call.stop};
        const auto [list, error] = co_await attempt(readWholeList(&call.site->session(), request));
        if (error && !error->isGone()) {
            throw Error(*error);
        }
        const bool member = std::ranges::count(list.records, groupOf(call.step), &Record::id) > 0;
        co_return error ? Seen() : Seen{Record(*call.step.item.stream), {{"member", member}}};
    }

    bool isInEffect(const Step& step, const Seen& current) const override {
        return current.more["member"] == (step.action == "member_add");
    }

    Task<std::optional<Seen>> send(StepCall call, Seen /*current*/) const override {
        const QString path = itemPath({&stream("groups"), groupOf(call.step)}) + "/users";
        const QList<Request> requests{
            call.step.action == "member_add"
                ? Request{.method = "POST",
                          .path = path,
                          .body = writeXml({{.name = "user", .attributes = {{"id", call.step.item.id}}}})}
                : Request{.method = "DELETE", .path = path + pathSegment(call.step.item.id)}};
        co_return co_await call.writeAll(requests);
    }

    void keep(Store& store, const Step& step, const Seen& seen, bool /*written*/) const override {
        const Stream& members = stream("group_users");
        if (seen.more["member"].toBool()) {
            store.putChildren(members, groupOf(step), {},
                              {withValues(Record(members), {{"id", step.item.id}, {"name", step.name}})}, false);
        } else {
            store.removeChild(members, groupOf(step), step.item.id);
        }
        store.database().run(R"(
            UPDATE groups_rows SET user_count = (SELECT count(*) FROM group_users_rows WHERE parent_id = ?1)
            WHERE id = ?1 AND id IN (SELECT parent_id FROM fetched WHERE stream = 'group_users'))",
                             {groupOf(step)});
    }

    QList<Step> reverse(Database& /*database*/, const Step& step) const override {
        return {memberStep(groupOf(step), step.after["group_name"].toString(), step.item.id, step.name,
                           step.action != "member_add")};
    }

private:
    static QString groupOf(const Step& step) { return step.after["group_id"].toString(); }
};

} // namespace

Plan planAddUser(const QString& name, const QString& role) {
    Step step = creationStep("users", name);
    step.after["site_role"] = role;
    step.summary = Tr::tr("Add the user %1 as %2.").arg(inQuotes(step.name), roleLabel(role));
    return makePlan(Tr::tr("Add the user %1").arg(inQuotes(step.name)), {step});
}

Plan planCreateGroup(const QString& name, const QList<Record>& members) {
    const Step group = creationStep("groups", name);
    QList<Step> steps{group};
    for (const Record& user : members) {
        steps.emplace_back(memberStep(group.before["was"].toString(), group.name, user.id(), user.name(), true))
            .needs = {0};
    }
    return makePlan(group.summary.chopped(1), steps);
}

Plan planDeleteGroups(const QList<Record>& groups) {
    QList<Step> steps;
    for (const Record& group : groups) {
        refuseAllUsers(group);
        steps << deleteGroupStep(group.ref(), group.name());
    }
    return makePlan(Tr::tr("Delete %1").arg(namesOf(groups)), steps);
}

Plan planMembers(const Record& group, const QList<Record>& users, bool member) {
    refuseAllUsers(group);
    QList<Step> steps;
    for (const Record& user : users) {
        Step& step = steps.emplace_back(memberStep(group.id(), group.name(), user.id(), user.name(), member));
        if (!group.text("domain").isEmpty() && group.text("domain") != "local") {
            step.warning = Tr::tr("This group comes from a directory, whose next sync may take the change back.");
        }
    }
    return makePlan(
        (member ? Tr::tr("Add %1 to %2") : Tr::tr("Remove %1 from %2")).arg(namesOf(users), inQuotes(group.name())),
        steps);
}

Step removeUserStep(const Record& user) {
    return {"user_remove",
            user.ref(),
            user.name(),
            {},
            {},
            Tr::tr("Remove the user %1 from the site.").arg(inQuotes(user.name())),
            Tr::tr("No undo brings back a removed user, or their groups, rules, subscriptions and saved credentials. "
                   "If they still own anything, Tableau only unlicenses them.")};
}

ActionTable peopleActions() {
    const auto creation = std::make_shared<CreateByName>();
    const auto membership = std::make_shared<Membership>();
    return {{"user_create", creation},
            {"group_create", creation},
            {"user_remove", std::make_shared<DeleteAction>()},
            {"group_delete", std::make_shared<DeleteGroup>()},
            {"member_add", membership},
            {"member_remove", membership}};
}

} // namespace tw
