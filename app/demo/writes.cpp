#include "app/demo/answers.h"
#include "services/core/text.h"

#include <QRegularExpression>
#include <QUrl>
#include <QUuid>

namespace tw::demo {
namespace {

const Answer done{.status = 204};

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

Answer changeTags(Item& item, const Call& call, const QString& segment) {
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

Answer removeTagBatch(Content& content, const XmlNode& batch) {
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
    const XmlNode request = parseXml(call.body);
    for (const auto& [key, value] : request.child("project").attributes) {
        project.fields[key] = value;
    }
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

Answer changeProject(Content& content, const Options& options, const Call& call, const QString& id) {
    if (call.method == "POST") {
        const Item blank{.fields = {{"id", QUuid::createUuid().toString(QUuid::WithoutBraces)},
                                    {"description", ""},
                                    {"owner/id", content.adminId},
                                    {"contentPermissions", "ManagedByOwner"},
                                    {"createdAt", isoNow()}},
                         .unlisted = QDeadlineTimer(options.listLag)};
        return xmlAnswer({elementOf(content, "projects", content["projects"].add(editedProject(content, blank, call)))},
                         201);
    }
    Item& project = existing(content, "projects", id);
    if (call.method == "PUT") {
        project = editedProject(content, project, call);
        return xmlAnswer({elementOf(content, "projects", project)});
    }
    content.remove("projects", {id});
    return done;
}

} // namespace

Answer answerWrite(Content& content, const Options& options, const Call& call, const QStringList& path) {
    if (path.value(0) == "projects" && path.size() <= 2) {
        return changeProject(content, options, call, path.value(1));
    }
    if (path.value(0) == "tags:BatchDelete" && call.method == "DELETE") {
        return removeTagBatch(content, parseXml(call.body).child("tagBatch"));
    }
    if (path.value(2) == "tags") {
        return changeTags(existing(content, path[0], path[1]), call, path.value(3));
    }
    throw Refusal{404003, "The demo site does not serve this."};
}

} // namespace tw::demo
