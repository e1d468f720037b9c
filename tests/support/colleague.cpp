#include "tests/support/colleague.h"

#include "services/core/text.h"

namespace tw::test {

QString addItem(Content& content, const QString& path, Item item) {
    item.fields["id"] = demo::newLuid();
    return content[path].add(item).id();
}

Item weekly(QMap<QString, QString> fields) {
    fields.insert({{"schedule/frequency", "Weekly"}, {"schedule/frequencyDetails/start", "06:00:00"}});
    return {.fields = fields, .intervals = {{"interval", {{"weekDay", "Monday"}}}}};
}

QString addProject(Content& content, const QString& name, const QString& parentId) {
    Item project{.fields = {{"id", demo::newLuid()},
                            {"name", name},
                            {"description", ""},
                            {"owner/id", content.adminId},
                            {"contentPermissions", "ManagedByOwner"},
                            {"createdAt", isoNow()},
                            {"updatedAt", isoNow()}}};
    if (!parentId.isEmpty()) {
        project.fields["parentProjectId"] = parentId;
    }
    content["projects"].add(project);
    content.applyLocks(project.id());
    return project.id();
}

QString addWorkbook(Content& content, const QString& name, const QString& projectId, const QString& ownerId) {
    const QString longAgo = isoTime(QDateTime::currentDateTimeUtc().addDays(-400));
    const Item book{.fields = {{"id", demo::newLuid()},
                               {"name", name},
                               {"description", ""},
                               {"showTabs", "false"},
                               {"project/id", projectId},
                               {"owner/id", ownerId},
                               {"createdAt", longAgo},
                               {"updatedAt", longAgo}},
                    .rules = demo::defaultsOf(*content["projects"].find(projectId), "workbooks")};
    Item view = book;
    view.fields.insert({{"id", demo::newLuid()}, {"name", "Summary"}, {"workbook/id", book.id()}});
    content["workbooks"].add(book);
    content["views"].add(view);
    content.applyLocks(book.id());
    return book.id();
}

QString addUser(Content& content, const QString& name, const QString& role) {
    const Item user{.fields = {{"id", demo::newLuid()}, {"name", name}, {"siteRole", role}, {"domain/name", "local"}}};
    content["groups"].edit().first().members << user.id();
    return content["users"].add(user).id();
}

QString addGroup(Content& content, const QString& name, const QStringList& members) {
    return content["groups"]
        .add({.fields = {{"id", demo::newLuid()}, {"name", name}, {"domain/name", "local"}}, .members = members})
        .id();
}

void setFields(Content& content, const QString& path, const QString& id, const QMap<QString, QString>& fields) {
    Item& item = *content[path].find(id);
    item.fields.insert(fields);
    item.fields["updatedAt"] = isoNow();
    for (Item& view : content["views"].edit()) {
        for (const QString key : {"project/id", "owner/id"}) {
            if (view["workbook/id"] == id && fields.contains(key)) {
                view.fields[key] = fields[key];
            }
        }
    }
    content.applyLocks();
}

void republish(Content& content, const QString& workbookId, const QString& mark) {
    Item& book = *content["workbooks"].find(workbookId);
    if (book.revisions.isEmpty()) {
        book.revisions << workbookFile({"Summary"});
    }
    book.revisions << workbookFile({"Summary"}, mark);
    book.publisherId = book["owner/id"];
    book.publishedAt = isoNow();
    book.fields["updatedAt"] = isoNow();
}

QByteArray workbookFile(const QStringList& sheets, const QString& mark, const QString& host) {
    XmlNode list{.name = "worksheets"};
    for (const QString& sheet : sheets) {
        list.children.push_back({"worksheet", {{"name", sheet}}});
    }
    XmlNode source{.name = "datasource", .children = {{"calculation", {{"formula", mark}}}}};
    if (!host.isEmpty()) {
        source.children.push_back({"connection", {{"class", "postgres"}, {"server", host}}});
    }
    return writeXml({{.name = "datasources", .children = {source}}, list}, "workbook");
}

} // namespace tw::test
