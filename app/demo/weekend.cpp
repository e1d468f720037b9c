#include "app/demo/company.h"
#include "services/core/text.h"

namespace tw::demo {
namespace {

/// Null if no item of that collection fits.
Item* firstWhere(Content& content, const QString& path, const std::function<bool(const Item&)>& fits) {
    QList<Item>& items = content[path].edit();
    const auto found = std::ranges::find_if(items, fits);
    return found == items.end() ? nullptr : &*found;
}

void makeHarmlessEdits(Content& content) {
    QList<Item>& workbooks = content["workbooks"].edit();
    workbooks[0].fields.insert({{"name", workbooks[0].name() + " (new layout)"}, {"updatedAt", isoNow()}});
    workbooks[1].tags << "reviewed";
    workbooks[2].fields["owner/id"] = content.adminId;
    for (Item& view : content["views"].edit()) {
        if (view.fields.value("workbook/id") == workbooks[2].id()) {
            view.fields["owner/id"] = content.adminId;
        }
    }
    content["datasources"].edit()[2].fields["isCertified"] = "true";
    content["groups"].edit()[1].members << content["users"].items()[2].id();
}

void openPayrollToEverybody(Content& content) {
    const QString everybody = "groups/" + content["groups"].items().first().id();
    Item* project = firstWhere(content, "projects", [](const Item& each) { return each.name() == "People"; });
    project->rules.insert({{"own/" + everybody + "/Read", "Allow"}, {"workbooks/" + everybody + "/Read", "Allow"}});
    project->fields["updatedAt"] = isoNow();
    content.applyLocks();
}

void unlicenseTheLargestOwner(Content& content) {
    QMap<QString, int> owned;
    for (const Item& workbook : content["workbooks"].items()) {
        owned[workbook["owner/id"]] += workbook["owner/id"] == content.adminId ? 0 : 1;
    }
    content["users"].find(std::ranges::max_element(owned).key())->fields["siteRole"] = "Unlicensed";
}

void deleteTheMostViewedWorkbook(Content& content) {
    const auto viewsOf = [](const Item& view) { return view["usage/totalViewCount"].toInt(); };
    const Item workbook =
        *content["workbooks"].find(std::ranges::max(content["views"].items(), {}, viewsOf)["workbook/id"]);
    content["recyclebin"].add({.fields = {{"id", workbook.id()},
                                          {"name", workbook.name()},
                                          {"contentType", "workbook"},
                                          {"owner/id", workbook["owner/id"]},
                                          {"deleter/id", workbook["owner/id"]},
                                          {"updatedAt", isoNow()}}});
    content.remove("workbooks", {workbook.id()});
}

void suspendARefresh(Content& content) {
    Item* task = firstWhere(content, "tasks/extractRefreshes", [](const Item& each) {
        return each["consecutiveFailedCount"] == "0" && !each["workbook/id"].isEmpty();
    });
    if (task == nullptr) {
        return;
    }
    task->fields["consecutiveFailedCount"] = "5";
    Item& workbook = *content["workbooks"].find((*task)["workbook/id"]);
    workbook.notes = "The warehouse is suspended, because it has used its credit quota.";
    const QString now = isoNow();
    content["jobs"].add({.fields = {{"id", newLuid()},
                                    {"title", workbook.name()},
                                    {"jobType", "refresh_extracts"},
                                    {"priority", "50"},
                                    {"status", "Failed"},
                                    {"createdAt", now},
                                    {"startedAt", now},
                                    {"endedAt", now}},
                         .reads = workbook.id(),
                         .notes = workbook.notes});
}

} // namespace

void letAWeekendPass(Content& content) {
    if (content["workbooks"].items().size() < 4) {
        return;
    }
    makeHarmlessEdits(content);
    firstWhere(content, "users", [](const Item& user) { return user["siteRole"] == "Viewer"; })->fields["siteRole"] =
        "SiteAdministratorCreator";
    openPayrollToEverybody(content);
    deleteTheMostViewedWorkbook(content);
    unlicenseTheLargestOwner(content);
    Item* certified =
        firstWhere(content, "datasources", [](const Item& source) { return !source["certificationNote"].isEmpty(); });
    certified->fields.insert({{"isCertified", "false"}, {"certificationNote", ""}});
    suspendARefresh(content);
}

} // namespace tw::demo
