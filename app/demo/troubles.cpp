// What the demo site has for an administrator to mend, and the less visible things that its people own.

#include "app/demo/answers.h"
#include "app/demo/company.h"
#include "app/demo/documents.h"
#include "services/core/text.h"

#include <QDateTime>
#include <QUuid>

namespace tw::demo {
namespace {

const QString expiredAccount = "svc_supplychain";

Item& addMade(Content& content, const QString& path, QMap<QString, QString> fields) {
    const QString seed = path + QString::number(content[path].items().size());
    fields["id"] = QUuid::createUuidV5(QUuid(content.siteId), seed).toString(QUuid::WithoutBraces);
    return content[path].add({.fields = fields});
}

/// Five days ago, so the nightly tasks have been suspended.
void expirePassword(Content& content) {
    QSet<QString> broken;
    for (const char* path : {"datasources", "workbooks"}) {
        for (Item& item : content[path].edit()) {
            const Item login = item.connections.value(0);
            if (login["userName"] == expiredAccount && login["embedPassword"] == "true" &&
                item["hasExtracts"] == "true") {
                item.notes = loginFailure(expiredAccount);
                broken << item.id();
            }
        }
    }
    for (Item& task : content["tasks/extractRefreshes"].edit()) {
        if (broken.contains(task["workbook/id"] + task["datasource/id"])) {
            task.fields["consecutiveFailedCount"] = task["schedule/frequency"] == "Daily" ? "5" : "1";
        }
    }
    const QString since = isoTime(QDateTime::currentDateTimeUtc().addDays(-5));
    for (Item& job : content["jobs"].edit()) {
        if (broken.contains(job.reads) && job["createdAt"] >= since) {
            job.fields["status"] = "Failed";
            job.notes = loginFailure(expiredAccount);
        }
    }
}

/// On Cloud, most tasks were left at six o'clock.
void spreadSchedules(Content& content) {
    const QStringList days{"Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"};
    const QStringList starts{"06:00:00", "02:00:00", "06:00:00", "04:30:00", "06:00:00", "07:15:00", "22:00:00"};
    for (const char* path : {"tasks/extractRefreshes", "tasks/runFlow", "subscriptions"}) {
        qsizetype turn = 0;
        for (Item& item : content[path].edit()) {
            if (item.fields.contains("schedule/id")) {
                continue;
            }
            item.fields["schedule/frequencyDetails/start"] = starts[turn++ % starts.size()];
            if (item["schedule/frequency"] == "Daily") {
                item.intervals.push_back({"interval", {{"hours", "24"}}});
            }
            for (const QString& day : item["schedule/frequency"] == "Daily" ? days : days.first(1)) {
                item.intervals.push_back({"interval", {{"weekDay", day}}});
            }
        }
    }
}

void addBelongings(Content& content) {
    const QList<Item> views = content["views"].items();
    for (qsizetype index = 5; index < views.size(); index += 90) {
        const Item& view = views[index];
        addMade(content, "dataAlerts",
                {{"subject", view.name() + " below target"},
                 {"view/id", view.id()},
                 {"view/name", view.name()},
                 {"view/workbook/id", view["workbook/id"]},
                 {"view/project/id", view["project/id"]},
                 {"creatorId", view["owner/id"]},
                 {"owner/id", view["owner/id"]},
                 {"frequency", "Daily"},
                 {"public", "true"},
                 {"suspended", "false"},
                 {"createdAt", view["createdAt"]},
                 {"updatedAt", view["updatedAt"]}})
            .members = {view["owner/id"]};
    }
    QList<Item> sources = content["datasources"].items();
    sources.removeIf([](const Item& source) { return source.connections.isEmpty(); });
    for (const Item& source : sources.mid(2, 2)) {
        Item login = source.connections.first();
        login.fields.remove("embedPassword");
        addMade(content, "virtualConnections",
                {{"name", "Governed " + source["type"]},
                 {"project/id", source["project/id"]},
                 {"owner/id", source["owner/id"]},
                 {"isCertified", "true"},
                 {"createdAt", source["createdAt"]},
                 {"updatedAt", source["updatedAt"]}})
            .connections = {login};
    }
    // A small site has too few workbooks on one source for moving them to be a job.
    const bool hasSuccessor = content["workbooks"].items().size() >= 100;
    const QString successor = hasSuccessor ? addSuccessorSource(content) : QString();
    const Item old =
        hasSuccessor ? *content["datasources"].find(content["datasources"].find(successor)->reads) : sources[5];
    addMade(content, "labels",
            {{"contentId", old.id()},
             {"contentType", "datasource"},
             {"value", "deprecated"},
             {"category", "DataQualityWarning"},
             {"message", "It will be switched off at the end of the quarter."},
             {"active", "true"},
             {"elevated", "false"}});
    addMade(
        content, "pulse",
        {{"name", "Weekly revenue"}, {"datasource", sources[1].id()}, {"measure", "Amount"}, {"time", "Booked On"}});
    addMade(content, "collections", {{"name", "Board pack"}, {"owner/id", old["owner/id"]}});
    addMade(content, "recyclebin",
            {{"name", "Hiring Draft"},
             {"contentType", "workbook"},
             {"originalPath", "/People/Sandbox"},
             {"owner/id", old["owner/id"]},
             {"deleter/id", content.adminId},
             {"updatedAt", old["updatedAt"]}});
}

/// On a site of some size, the first view named Exceptions cannot be exported.
void breakAView(Content& content) {
    QList<Item>& views = content["views"].edit();
    const auto broken = std::ranges::find(views, "Exceptions", &Item::name);
    if (content["workbooks"].items().size() >= 100 && broken != views.end()) {
        broken->notes = "The field [Return reason] does not exist in the data source.";
    }
}

/// A few authors have embedded their own account.
void addPersonalLogins(Content& content) {
    QList<Item>& books = content["workbooks"].edit();
    for (qsizetype index = 70; index < books.size(); index += 97) {
        Item login = books[index].connections.first();
        login.fields["id"] = QUuid::createUuidV5({}, login.id()).toString(QUuid::WithoutBraces);
        login.fields["userName"] = content["users"].find(books[index]["owner/id"])->name().section('@', 0, 0);
        login.fields["embedPassword"] = "true";
        if (login["type"] == "bigquery") {
            login.fields["authenticationType"] = "oauth";
        }
        books[index].connections << login;
    }
}

} // namespace

void addTroubles(Content& content) {
    spreadSchedules(content);
    expirePassword(content);
    addBelongings(content);
    addPersonalLogins(content);
    breakAView(content);
}

} // namespace tw::demo
