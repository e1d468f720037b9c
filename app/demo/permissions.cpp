#include "app/demo/answers.h"

namespace tw::demo {
namespace {

/// The item whose rules Tableau reports for this one.
Item& reportedFor(Content& content, const QString& path, Item& item) {
    Item* workbook = path == "views" ? &existing(content, "workbooks", item["workbook/id"]) : nullptr;
    return workbook != nullptr && (*workbook)["showTabs"] == "true" ? *workbook : item;
}

/// A path spells group sets in lower case, unlike the XML.
QString ruleKeyIn(QStringList segments) {
    if (!QStringList{"users", "groups", "groupsets"}.contains(segments.value(0))) {
        throw Refusal{400000, "There is no such kind of grantee."};
    }
    segments[0].replace("groupsets", "groupSets");
    return segments.join('/');
}

Response rulesAnswer(const Item& item, const QString& scope) {
    XmlNode list{.name = "permissions"};
    QString last;
    for (const auto& [key, mode] : item.rules.asKeyValueRange()) {
        const QStringList parts = key.split('/');
        if (parts[0] != scope) {
            continue;
        }
        if (std::exchange(last, parts[2]) != parts[2]) {
            list.children.push_back({.name = "granteeCapabilities",
                                     .children = {{.name = parts[1].chopped(1), .attributes = {{"id", parts[2]}}},
                                                  {.name = "capabilities"}}});
        }
        list.children.back().children.back().children.push_back(
            {.name = "capability", .attributes = {{"name", parts[3]}, {"mode", mode}}});
    }
    return xmlAnswer({list});
}

} // namespace

Response answerPermissions(Content& content, const Call& call, const QStringList& path) {
    Item& item = existing(content, path[0], path[1]);
    const bool isProject = path[0] == "projects";
    const bool isDefault = path[2] == "default-permissions";
    const QString scope = isDefault ? path.value(3) : "own";
    if (!isProject && item["project/id"].isEmpty()) {
        throw Refusal{403004, "A personal space has no permissions."};
    }
    if (call.method == "GET") {
        return rulesAnswer(reportedFor(content, path[0], item), scope);
    }
    const Item* lock = content.lockOver(isProject ? item.id() : item["project/id"]);
    if ((lock != nullptr && lock != &item) || &reportedFor(content, path[0], item) != &item) {
        throw Refusal{403039, "These permissions are set elsewhere."};
    }
    if (call.method == "PUT") {
        const XmlNode request = parseXml(call.body);
        for (const XmlNode& grant : request.child("permissions").children) {
            const XmlNode& grantee = grant.children.at(0);
            existing(content, grantee.name.toLower() + 's', grantee.attribute("id"));
            for (const XmlNode& capability : grant.child("capabilities").children) {
                const QString key =
                    QStringList{scope, grantee.name + 's', grantee.attribute("id"), capability.attribute("name")}.join(
                        '/');
                // A rule that exists keeps its mode.
                item.rules[key] = item.rules.value(key, capability.attribute("mode"));
            }
        }
    } else if (const QString key = scope + '/' + ruleKeyIn(path.mid(isDefault ? 4 : 3, 3));
               item.rules.value(key) == path.last()) {
        item.rules.remove(key);
    } else {
        throw Refusal{404013, "There is no such rule."};
    }
    if (lock != nullptr) {
        content.applyLocks();
    }
    return call.method == "PUT" ? rulesAnswer(item, scope) : Response{.status = 204};
}

} // namespace tw::demo
