#include "tests/support/upkeepscene.h"

#include "services/operations/common/operation.h"

namespace tw::test {
namespace {

Item svcLogin(const QString& authentication = {}) {
    return {.fields = {{"id", demo::newLuid()},
                       {"type", "postgres"},
                       {"serverAddress", "DB.example"},
                       {"serverPort", "5432"},
                       {"userName", "svc_books"},
                       {"embedPassword", "true"},
                       {"authenticationType", authentication}}};
}

} // namespace

UpkeepScene::UpkeepScene(Syncs syncs) : Scene(syncs) {
    server.edit([this](Content& content) {
        ledger =
            addItem(content, "datasources",
                    {.fields = {{"name", "Ledger"}, {"project/id", q4}, {"owner/id", leaver}, {"hasExtracts", "true"}},
                     .connections = {svcLogin()}});
        Item& book = *content["workbooks"].find(budget);
        book.connections = {svcLogin()};
        book.fields["hasExtracts"] = "true";
        content["workbooks"].find(forecast)->connections = {svcLogin("oauth")};
        task = addItem(
            content, "tasks/extractRefreshes",
            weekly({{"datasource/id", ledger}, {"type", "IncrementExtractTask"}, {"consecutiveFailedCount", "5"}}));
        addItem(content, "tasks/extractRefreshes",
                weekly({{"workbook/id", budget}, {"type", "RefreshExtractTask"}, {"consecutiveFailedCount", "2"}}));
        subscription = addItem(content, "subscriptions",
                               weekly({{"subject", "Q&A <today>"},
                                       {"content/id", budget},
                                       {"content/type", "Workbook"},
                                       {"content/sendIfViewEmpty", "true"},
                                       {"user/id", leaver},
                                       {"suspended", "true"},
                                       {"attachPdf", "true"},
                                       {"pageSizeOption", "A4"}}));
        alert =
            addItem(content, "dataAlerts", {.fields = {{"subject", "Low"}, {"owner/id", leaver}}, .members = {leaver}});
        cleared = addItem(content, "groupsets", {.fields = {{"name", "Cleared"}}, .members = {analysts}});
        addItem(
            content, "labels",
            {.fields = {
                 {"contentId", ledger}, {"value", "sensitive_data"}, {"category", "Sensitivity"}, {"active", "true"}}});
    });
    if (syncs == Syncs::Nothing) {
        return;
    }
    sync({"datasources", "workbooks", "datasource_connections", "workbook_connections", "virtual_connection_links",
          "extract_refresh_tasks", "subscriptions", "group_sets", "labels", "permissions"});
}

Inputs UpkeepScene::rotation(const QString& password) {
    return Inputs().setTexts("--host", {"db.example"}).setTexts(secretInput, {password});
}

Inputs UpkeepScene::only(const QString& parameter, Kind kind, const QString& id) const {
    return Inputs().setItems(parameter, QList<Record>{one(kind, id)});
}

QList<Item> UpkeepScene::where(const QString& path, const QString& key, const QString& value) {
    QList<Item> found;
    server.edit([&](Content& content) { found = content[path].items(); });
    found.removeIf([&](const Item& item) { return item[key] != value; });
    return found;
}

} // namespace tw::test
