#include "app/demo/answers.h"
#include "services/core/text.h"
#include "services/tableau/connection.h"

#include <QRegularExpression>
#include <QUrl>
#include <QUuid>

namespace tw::demo {
namespace {

const Response done{.status = 204};

/// Like Tableau, splits a label at spaces and commas unless it is in double quotes.
QStringList labelsIn(const XmlNode& tags) {
    static const QRegularExpression label(R"re("([^"]*)"|([^\s,]+))re");
    QStringList labels;
    for (const XmlNode& tag : tags.children) {
        for (const auto& match : label.globalMatch(tag.attribute("label"))) {
            labels << match.captured(match.lastCapturedIndex());
        }
    }
    return labels;
}

Response changeTags(Item& item, const Call& call, const QString& segment) {
    if (call.method == "PUT") {
        item.tags << labelsIn(parseXml(call.body).child("tags"));
        item.tags.removeDuplicates();
        return xmlAnswer({{.name = "tags"}});
    }
    const QString label = QUrl::fromPercentEncoding(segment.toLatin1());
    if (!item.tags.removeOne(label.contains('.') ? label.section('.', 0, -2) : label)) {
        throw Refusal{404007, "There is no such tag."};
    }
    return done;
}

Response removeTagBatch(Content& content, const XmlNode& batch) {
    const QStringList labels = labelsIn(batch.child("tags"));
    for (const XmlNode& target : batch.child("contents").children) {
        for (const char* path : {"workbooks", "datasources", "flows"}) {
            if (Item* item = content[path].find(target.attribute("id"))) {
                item->tags.removeIf([&labels](const QString& tag) { return labels.contains(tag); });
            }
        }
    }
    return done;
}

Item editedProject(Content& content, Item project, const Call& call) {
    // An old Server takes a parent that is left out for none.
    if (ApiVersion::parse(call.path.section('/', 2, 2)) < ApiVersion{3, 15}) {
        project.fields.remove("parentProjectId");
    }
    takeFields(project, parseXml(call.body).child("project"));
    if (project["parentProjectId"].isEmpty()) {
        project.fields.remove("parentProjectId");
    }
    for (QString above = project["parentProjectId"]; !above.isEmpty();
         above = existing(content, "projects", above)["parentProjectId"]) {
        if (above == project.id()) {
            throw Refusal{400008, "A project cannot be moved into itself."};
        }
    }
    for (const Item& other : content["projects"].items()) {
        if (other.id() != project.id() && other["parentProjectId"] == project["parentProjectId"] &&
            folded(other.name()) == folded(project.name())) {
            throw Refusal{409006, "A project of this name is there already."};
        }
    }
    project.fields["updatedAt"] = isoNow();
    return project;
}

Response changeProject(Content& content, const Options& options, const Call& call, const QString& id) {
    if (call.method == "POST") {
        const Item blank{.fields = {{"id", newLuid()},
                                    {"description", ""},
                                    {"owner/id", content.adminId},
                                    {"contentPermissions", "ManagedByOwner"},
                                    {"createdAt", isoNow()}},
                         .unlisted = QDeadlineTimer(options.listLag)};
        Item made = editedProject(content, blank, call);
        const Item* parent = content["projects"].find(made["parentProjectId"]);
        made.rules = (parent != nullptr ? *parent : content["projects"].items().first()).rules;
        return xmlAnswer({elementOf(content, "projects", content["projects"].add(made))}, 201);
    }
    Item& project = existing(content, "projects", id);
    if (call.method == "PUT") {
        project = editedProject(content, project, call);
        content.applyLocks();
        return xmlAnswer({elementOf(content, "projects", project)});
    }
    content.remove("projects", {id});
    return done;
}

Response updateItem(Content& content, const Call& call, const QString& path, Item& item) {
    Item edited = item;
    XmlNode given = parseXml(call.body).children.at(0);
    if (path == "flows") {
        given.attributes.clear();
    }
    if (path == "datasources" && ApiVersion::parse(call.path.section('/', 2, 2)) < ApiVersion{3, 15} &&
        !given.child("owner").isNull() && given.child("project").isNull()) {
        throw Refusal{403141, "The data source may not be changed."};
    }
    takeFields(edited, given);
    existing(content, "users", edited["owner/id"]);
    const bool isPlaced = edited.fields.contains("project/id");
    if (isPlaced && edited["project/id"] != item["project/id"]) {
        const Item& project = existing(content, "projects", edited["project/id"]);
        edited.rules = item.fields.contains("project/id") ? item.rules : defaultsOf(project, path);
    }
    for (const Item& other : isPlaced ? content[path].items() : QList<Item>()) {
        if (other["project/id"] == edited["project/id"] && other.id() != item.id() &&
            folded(other.name()) == folded(edited.name())) {
            throw Refusal{409001, "The name is taken in this project."};
        }
    }
    for (Item& connection : edited.connections) {
        connection.fields["embedPassword"] =
            edited["owner/id"] == item["owner/id"] ? connection["embedPassword"] : "false";
    }
    edited.fields["updatedAt"] = isoNow();
    for (Item& view : content["views"].edit()) {
        if (path == "workbooks" && view["workbook/id"] == item.id()) {
            view.rules = item.fields.contains("project/id") ? view.rules : edited.rules;
            view.fields["owner/id"] = edited["owner/id"];
            if (isPlaced) {
                view.fields["project/id"] = edited["project/id"];
            }
        }
    }
    item = edited;
    content.applyLocks(item.id());
    return xmlAnswer({elementOf(content, path, item)});
}

} // namespace

void takeFields(Item& item, const XmlNode& given) {
    for (const auto& [key, value] : given.attributes) {
        item.fields[key] = value;
    }
    for (const XmlNode& child : given.children) {
        if (!child.attribute("id").isEmpty()) {
            item.fields[child.name + "/id"] = child.attribute("id");
        }
    }
}

Response answerWrite(Content& content, const Options& options, const Call& call, const QStringList& path) {
    if (QStringList{"users", "groups", "groupsets"}.contains(path.value(0))) {
        return changePeople(content, call, path);
    }
    if (path.value(0) == "projects" && path.size() <= 2) {
        return changeProject(content, options, call, path.value(1));
    }
    if (path.value(0) == "tags:BatchDelete" && call.method == "DELETE") {
        return removeTagBatch(content, parseXml(call.body).child("tagBatch"));
    }
    if (path.value(2) == "tags") {
        return changeTags(existing(content, path[0], path[1]), call, path.value(3));
    }
    if (path == QStringList{"webhooks"}) {
        const XmlNode given = parseXml(call.body).child("webhook");
        Item webhook{
            .fields = {{"id", newLuid()},
                       {"isEnabled", "true"},
                       {"owner/id", content.adminId},
                       {"webhook-destination/webhook-destination-http/url",
                        given.child("webhook-destination").child("webhook-destination-http").attribute("url")}}};
        takeFields(webhook, given);
        return xmlAnswer({elementOf(content, "webhooks", content["webhooks"].add(webhook))}, 201);
    }
    if (path.size() > 1 && call.method == "DELETE") {
        const QString collection = path.first(path.size() - 1).join('/');
        content.remove(collection, {existing(content, collection, path.last()).id()});
        return done;
    }
    if (path.size() == 2 && call.method == "PUT") {
        return updateItem(content, call, path[0], existing(content, path[0], path[1]));
    }
    throw Refusal{404003, "The demo site does not serve this."};
}

} // namespace tw::demo
