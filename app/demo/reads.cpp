#include "app/demo/answers.h"
#include "app/demo/company.h"
#include "app/demo/listfilter.h"
#include "app/demo/samples.h"
#include "services/cache/status.h"

#include <QJsonDocument>
#include <QRegularExpression>

namespace tw::demo {
namespace {

struct Shape {
    QString wrapper;
    QString element;
    int missingCode = 404003;
    bool paged = true;
};

const QHash<QString, Shape> shapes{{"users", {"users", "user", 404002}},
                                   {"groups", {"groups", "group", 404012}},
                                   {"groupsets", {"groupSets", "groupSet"}},
                                   {"projects", {"projects", "project", 404005}},
                                   {"workbooks", {"workbooks", "workbook", 404006}},
                                   {"views", {"views", "view", 404011}},
                                   {"customviews", {"customViews", "customView"}},
                                   {"datasources", {"datasources", "datasource", 404004}},
                                   {"flows", {"flows", "flow"}},
                                   {"jobs", {"backgroundJobs", "backgroundJob"}},
                                   {"flows/runs", {"flowRuns", "flowRuns"}},
                                   {"subscriptions", {"subscriptions", "subscription"}},
                                   {"schedules", {"schedules", "schedule"}},
                                   {"sites", {"sites", "site"}},
                                   {"dataAlerts", {"dataAlerts", "dataAlert"}},
                                   {"virtualConnections", {"virtualConnections", "virtualConnection"}},
                                   {"labels", {"labelList", "label", 404003, false}},
                                   {"recyclebin", {"contentItems", "contentItem"}},
                                   {"links", {"virtualConnectionConnections", "connection", 404003, false}},
                                   {"webhooks", {"webhooks", "webhook", 404020, false}},
                                   {"connections", {"connections", "connection", 404003, false}},
                                   {"tasks/extractRefreshes", {"tasks", "extractRefresh", 404003, false}},
                                   {"tasks/runFlow", {"tasks", "flowRun", 404003, false}}};

XmlNode& childOf(XmlNode& node, const QString& name) {
    const auto found = std::ranges::find(node.children, name, &XmlNode::name);
    return found != node.children.end() ? *found : node.children.emplace_back(XmlNode{.name = name});
}

Response siteSettings(Content& content) {
    qint64 storage = 0;
    for (const Item& item : content["workbooks"].items() + content["datasources"].items()) {
        storage += item["size"].toInt();
    }
    const qsizetype users = content["users"].items().size();
    const Item site{.fields = {{"id", content.siteId},
                               {"name", content.name},
                               {"contentUrl", content.contentUrl},
                               {"state", "Active"},
                               {"adminMode", "ContentAndUsers"},
                               {"storageQuota", "1048576"},
                               {"revisionHistoryEnabled", "true"},
                               {"revisionLimit", "25"},
                               {"guestAccessEnabled", "false"},
                               {"commentingEnabled", "true"},
                               {"personalSpaceEnabled", "true"},
                               {"groupSetsEnabled", "true"},
                               {"timeZone", "Europe/Oslo"},
                               {"tierCreatorCapacity", QString::number(users / 6 + 15)},
                               {"tierExplorerCapacity", QString::number(users / 3 + 5)},
                               {"tierViewerCapacity", QString::number(users * 2 / 3)},
                               {"usage/numUsers", QString::number(users)},
                               {"usage/storage", QString::number(storage)}}};
    return xmlAnswer({elementOf(content, "sites", site)});
}

} // namespace

Response xmlAnswer(const std::vector<XmlNode>& content, int status) {
    return {status, writeXml(content, "tsResponse", "http://tableau.com/api")};
}

Response jsonAnswer(const QJsonObject& content) {
    return {200, QJsonDocument(content).toJson(QJsonDocument::Compact), "application/json"};
}

Response refusalAnswer(const Refusal& refusal) {
    return xmlAnswer(
        {{.name = "error",
          .attributes = {{"code", QString::number(refusal.code)}},
          .children = {{.name = "summary", .text = "Refused"}, {.name = "detail", .text = refusal.detail}}}},
        refusal.code / 1000);
}

Item& existing(Content& content, const QString& path, const QString& id) {
    Item* item = shapes.contains(path) ? content[path].find(id) : nullptr;
    if (item == nullptr) {
        throw Refusal{shapes.value(path).missingCode, "There is no such item."};
    }
    return *item;
}

XmlNode elementOf(Content& content, const QString& path, const Item& item) {
    XmlNode element{.name = shapes[path].element};
    for (const auto& [key, value] : item.fields.asKeyValueRange()) {
        QStringList steps = key.split('/');
        const QString attribute = steps.takeLast();
        XmlNode* node = &element;
        for (const QString& step : steps) {
            node = &childOf(*node, step);
        }
        node->attributes.emplace_back(attribute, value);
    }
    for (const QString& tag : item.tags) {
        childOf(element, "tags").children.push_back({.name = "tag", .attributes = {{"label", tag}}});
    }
    if (!item.intervals.empty()) {
        childOf(childOf(childOf(element, "schedule"), "frequencyDetails"), "intervals").children = item.intervals;
    }
    if (path == "dataAlerts") {
        for (const QString& id : item.members) {
            childOf(element, "recipients").children.push_back({"recipient", {{"id", id}}});
        }
    } else if (path == "groups") {
        element.attributes.emplace_back("userCount", QString::number(item.members.size()));
    } else if (path == "groupsets") {
        for (const QString& id : item.members) {
            if (const Item* group = content["groups"].find(id)) {
                element.children.push_back({.name = "group", .attributes = {{"id", id}, {"name", group->name()}}});
            }
        }
    }
    return path.startsWith("tasks/") ? XmlNode{.name = "task", .children = {element}} : element;
}

Response pageOf(Content& content, const Options& options, const Call& call, const QString& path,
                const QList<Item>& items) {
    if (call.query.value("pageSize").toInt() > 1000) {
        throw Refusal{403014, "A page holds at most 1000."};
    }
    const ListFilter filter(content, path, call.query.value("filter"));
    QList<const Item*> listed;
    for (const Item& item : items) {
        if (item.unlisted.hasExpired() && filter.passes(item)) {
            listed << &item;
        }
    }
    const Shape& shape = shapes[path];
    const bool counted = shape.paged && path != "flows/runs";
    const qsizetype size =
        shape.paged ? std::clamp(call.query.value("pageSize", "100").toInt(), 1, counted ? options.pageSize : 1000)
                    : listed.size();
    const qsizetype number = call.query.value("pageNumber", "1").toInt();
    if (number < 1 || (number > 1 && (number - 1) * size >= listed.size())) {
        throw Refusal{path == "projects" ? 400117 : 400006, "There is no such page."};
    }
    std::vector<XmlNode> reply{{.name = shape.wrapper}};
    for (const Item* item : listed.mid((number - 1) * size, size)) {
        reply[0].children.push_back(elementOf(content, path, *item));
    }
    if (counted && path == content.lossyList && number * size >= listed.size() && !reply[0].children.empty()) {
        reply[0].children.pop_back();
    }
    if (counted) {
        reply.push_back(
            {.name = "pagination",
             .attributes = {{"pageNumber", QString::number(number)},
                            {"pageSize", QString::number(size)},
                            {"totalAvailable", QString::number(listed.size() + options.overstated.value(path))}}});
    }
    return xmlAnswer(reply);
}

Response answerRead(Content& content, const Options& options, const Call& call, const QStringList& path) {
    if (path.isEmpty()) {
        return siteSettings(content);
    }
    if (const QString whole = path.join('/'); shapes.contains(whole)) {
        return pageOf(content, options, call, whole, content[whole].items());
    }
    if (path[0] == "tasks" && path.size() == 3) {
        const QString tasks = path.first(2).join('/');
        return xmlAnswer({elementOf(content, tasks, existing(content, tasks, path[2]))});
    }
    const Item& item = existing(content, path[0], path.value(1));
    if (path.size() == 2 && path[0] != "projects" && path[0] != "groups") {
        return xmlAnswer({elementOf(content, path[0], item)});
    }
    if (path.last() == "test") {
        return xmlAnswer({{"webhookTestResult", {{"id", item.id()}, {"status", "200"}}}});
    }
    if (path.last() == "connections") {
        return pageOf(content, options, call, path[0] == "virtualConnections" ? "links" : "connections",
                      item.connections);
    }
    if (path.last() == "previewImage") {
        return {200, thumbnailOf(path.size() == 5 ? existing(content, "views", path[3]) : item), "image/png"};
    }
    if (path[0] == "views" && (path.last() == "data" || (path.last() == "allData" && options.apiVersion == u"3.30"))) {
        return answerViewData(content, item, call, path.last() == "allData");
    }
    if (path.size() == 3 && (path.last() == "views" || path.last() == "groups")) {
        QList<Item> related = content[path.last()].items();
        related.removeIf([&item](const Item& other) {
            return other["workbook/id"] != item.id() && !other.members.contains(item.id());
        });
        return pageOf(content, options, call, path.last(), related);
    }
    if (path[0] == "groups" && path.last() == "users") {
        QList<Item> members;
        for (const QString& id : item.members) {
            if (const Item* user = content["users"].find(id)) {
                members << *user;
            }
        }
        return pageOf(content, options, call, "users", members);
    }
    throw Refusal{404003, "The demo site does not serve this."};
}

} // namespace tw::demo
