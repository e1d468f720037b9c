#include "app/demo/answers.h"
#include "services/core/text.h"

#include <QRegularExpression>

namespace tw::demo {
namespace {

void dropRulesOf(Content& content, const QString& id) {
    for (const char* path : {"projects", "workbooks", "datasources", "flows", "views", "virtualConnections"}) {
        for (Item& item : content[path].edit()) {
            item.rules.removeIf(
                [&id](const QMap<QString, QString>::iterator& rule) { return rule.key().contains(id); });
        }
    }
    for (const char* path : {"groups", "groupsets", "dataAlerts"}) {
        for (Item& holder : content[path].edit()) {
            holder.members.removeAll(id);
        }
    }
}

Response create(Content& content, const QString& path, const XmlNode& given) {
    Item made{.fields = {{"id", newLuid()}, {"domain/name", "local"}}};
    takeFields(made, given);
    if (std::ranges::any_of(content[path].items(),
                            [&made](const Item& other) { return folded(other.name()) == folded(made.name()); })) {
        throw Refusal{path == "users" ? 409000 : 409009, "The name is taken."};
    }
    if (path == "users" && content["providers"].items().size() > 1 &&
        content["providers"].find(made["idpConfigurationId"]) == nullptr) {
        throw Refusal{400003, "The site has several identity providers, and one must be named."};
    }
    if (path == "users") {
        made.fields["siteRole"] = content.isOutOfSeats ? "Unlicensed" : made["siteRole"];
        content["groups"].edit().first().members << made.id();
    }
    return xmlAnswer({elementOf(content, path, content[path].add(made))}, 201);
}

void refuseIfOwner(Content& content, Item& user) {
    for (const char* path : {"projects", "workbooks", "datasources", "flows", "virtualConnections", "dataAlerts",
                             "collections", "recyclebin"}) {
        if (std::ranges::any_of(content[path].items(),
                                [&user](const Item& item) { return item["owner/id"] == user.id(); })) {
            user.fields["siteRole"] = "Unlicensed";
            throw Refusal{409003, "The user owns content, and was unlicensed instead."};
        }
    }
}

} // namespace

Response changePeople(Content& content, const Call& call, const QStringList& path) {
    if (path.size() == 1) {
        return create(content, path[0], parseXml(call.body).children.at(0));
    }
    Item& item = existing(content, path[0], path[1]);
    if (path[0] == "groupsets" && path.size() > 2) {
        item.members.removeAll(existing(content, "groups", path.value(3)).id());
        if (call.method == "PUT") {
            item.members << path[3];
        }
    } else if (path.size() > 2) {
        const QString user =
            existing(content, "users",
                     call.method == "POST" ? parseXml(call.body).child("user").attribute("id") : path.value(3))
                .id();
        if (item.members.contains(user) == (call.method == "POST")) {
            throw Refusal{call.method == "POST" ? 409011 : 404002, "The user is already in the group, or not in it."};
        }
        item.members = call.method == "POST" ? item.members + QStringList{user}
                                             : item.members.filter(QRegularExpression("^(?!" + user + ')'));
    } else if (call.method == "PUT") {
        takeFields(item, parseXml(call.body).children.at(0));
        if (item["minimumSiteRole"] == "Unlicensed") {
            item.fields.remove("minimumSiteRole");
        }
        return xmlAnswer({path[0] == "users" ? XmlNode{"user", {{"siteRole", item["siteRole"]}}}
                                             : elementOf(content, path[0], item)});
    } else {
        refuseIfOwner(content, item);
        dropRulesOf(content, path[1]);
        content.remove(path[0], {path[1]});
    }
    return {.status = 204};
}

} // namespace tw::demo
