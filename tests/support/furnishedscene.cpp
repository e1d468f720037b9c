#include "tests/support/furnishedscene.h"

#include "services/core/text.h"

namespace tw::test {
namespace {

const QString ledgerConnection =
    "<connection class='postgres' server='DB.example' port='5432' username='svc_books'/><extract enabled='true'/>";

QByteArray reportFile() {
    return "<workbook><datasources><datasource name='main' caption='Ledger'><repository-location id='ledger-one'/>"
           "<connection class='sqlproxy' dbname='ledger-one'/><column name='[Amount]' "
           "datatype='real'/></datasource></datasources>"
           "<worksheets><worksheet name='Summary'><table><view><datasources><datasource name='main'/></datasources>"
           "<datasource-dependencies datasource='main'><column name='[Amount]'/></datasource-dependencies></view>"
           "<rows>[main].[Amount]</rows></table></worksheet></worksheets></workbook>";
}

} // namespace

QByteArray FurnishedScene::budgetFile(const QStringList& sheets, const QString& mark) {
    QString xml = "<workbook><datasources><datasource name='own'>" + ledgerConnection +
                  "<column name='[Mark]'><calculation class='tableau' formula='" + mark +
                  "'/></column></datasource></datasources><worksheets>";
    for (const QString& sheet : sheets) {
        xml += "<worksheet name='" + sheet + "'/>";
    }
    return (xml + "</worksheets></workbook>").toUtf8();
}

QByteArray FurnishedScene::ledgerFile(const QStringList& fields, const QString& more) {
    QString xml = "<datasource name='main'>" + ledgerConnection;
    for (const QString& field : fields) {
        xml += "<column name='[" + field + "]' datatype='real'/>";
    }
    return (xml + more + "</datasource>").toUtf8();
}

FurnishedScene::FurnishedScene() : UpkeepScene(Syncs::Nothing) {
    server.edit([this](Content& content) {
        furnishBudget(content);
        furnishSources(content);
        Item& forecastBook = *content["workbooks"].find(forecast);
        forecastBook.revisions = {workbookFile({"Summary"})};
        forecastBook.connections.clear();
        forecastBook.rules["own/groups/" + content["groups"].items().first().id() + "/Read"] = "Allow";
        content["groups"].find(analysts)->fields["minimumSiteRole"] = "Explorer";
        idle = addGroup(content, "Idle");
        plumbing = addProject(content, "Plumbing");
        content["projects"].find(plumbing)->rules["virtualconnections/groups/" + analysts + "/Connect"] = "Allow";
        lake = addItem(content, "virtualConnections",
                       {.fields = {{"name", "Lake"}, {"project/id", plumbing}, {"owner/id", content.adminId}},
                        .rules = {{"own/groups/" + analysts + "/Read", "Deny"}}});
        webhook =
            addItem(content, "webhooks",
                    {.fields = {{"name", "Pager"},
                                {"event", "WorkbookCreated"},
                                {"isEnabled", "true"},
                                {"webhook-destination/webhook-destination-http/url", "https://pager.example/in"}}});
        content["dataAlerts"].find(alert)->fields["view/id"] = detail;
        content["dataAlerts"].find(alert)->members << analyst;
        content["users"].find(outsider)->fields.insert(
            {{"lastLogin", "2020-01-01T00:00:00Z"}, {"email", "outsider@larkspur.example"}});
    });
    server.edit(
        [this](Content& content) {
            m_secondBudget = addWorkbook(content, "Budget", addProject(content, "Drafts"), content.adminId);
            Item& book = *content["workbooks"].find(m_secondBudget);
            book.revisions = {budgetFile({"Summary", "Detail"}, "from the second site")};
            book.tags = {"promoted"};
            book.fields["description"] = "From the second site";
            addItem(content, "views", {.fields = {{"name", "Detail"}, {"workbook/id", m_secondBudget}}});
        },
        1);
    m_secondSite = std::make_unique<Site>(server.connection(1), secrets, folder.filePath("second.db"));
    sync();
}

void FurnishedScene::furnishBudget(Content& content) {
    Item& book = *content["workbooks"].find(budget);
    book.revisions = {budgetFile({"Summary"}, "first"), budgetFile({"Summary", "Detail", "Notes"}, "second")};
    book.tags = {"kpi"};
    book.fields.insert({{"description", "For the board"}, {"encryptExtracts", "true"}});
    Item view{.fields = {{"name", "Detail"}, {"workbook/id", budget}, {"project/id", q4}, {"owner/id", leaver}},
              .tags = {"pay"},
              .rules = book.rules};
    view.rules["own/users/" + analyst + "/Read"] = "Deny";
    detail = addItem(content, "views", view);
    addItem(content, "subscriptions",
            weekly({{"subject", "Details"},
                    {"content/id", detail},
                    {"content/type", "View"},
                    {"user/id", successor},
                    {"attachImage", "true"}}));
    addItem(content, "customviews",
            {.fields = {{"name", "My cut"}, {"view/id", detail}, {"workbook/id", budget}, {"owner/id", outsider}}});
}

void FurnishedScene::furnishSources(Content& content) {
    const QString longAgo = content["workbooks"].find(budget)->fields["createdAt"];
    Item& source = *content["datasources"].find(ledger);
    source.fields.insert({{"contentUrl", "ledger-one"},
                          {"description", "The books"},
                          {"isCertified", "true"},
                          {"certificationNote", "Audited"},
                          {"useRemoteQueryAgent", "true"},
                          {"encryptExtracts", "true"},
                          {"createdAt", longAgo},
                          {"updatedAt", longAgo}});
    source.revisions = {ledgerFile({"Amount"}), ledgerFile({"Amount", "Cost"})};
    source.tags = {"books"};
    source.rules["own/groups/" + analysts + "/Connect"] = "Allow";
    Item next = source;
    next.fields.insert({{"name", "Ledger 2"},
                        {"contentUrl", "ledger-two"},
                        {"isCertified", "false"},
                        {"certificationNote", ""},
                        {"project/id", team}});
    next.connections[0].fields.insert({{"id", demo::newLuid()}, {"embedPassword", "false"}});
    nextLedger = addItem(content, "datasources", next);

    shop = addProject(content, "Shop");
    content["projects"].find(shop)->rules["workbooks/groups/" + analysts + "/Read"] = "Allow";
    report = addWorkbook(content, "Report", shop, successor);
    Item& reader = *content["workbooks"].find(report);
    reader.reads = ledger;
    reader.revisions = {reportFile()};
    reader.connections = {
        {.fields = {
             {"id", demo::newLuid()}, {"type", "sqlproxy"}, {"embedPassword", "false"}, {"datasource/id", ledger}}}};

    prep = addItem(content, "flows",
                   {.fields = {{"name", "Prep"},
                               {"description", "Cleans the books"},
                               {"project/id", q4},
                               {"owner/id", leaver},
                               {"createdAt", longAgo},
                               {"updatedAt", longAgo}},
                    .revisions = {R"({"nodes": {}})"}});
    addItem(content, "labels",
            {.fields = {{"contentId", prep},
                        {"value", "stale"},
                        {"category", "DataQualityWarning"},
                        {"active", "true"},
                        {"message", "Old"}}});
}

Inputs FurnishedScene::promotionOfBudget() const {
    return promoting({Record({Kind::Workbook, m_secondBudget}, "Budget")}, m_secondSite.get(), cached(q4));
}

} // namespace tw::test
