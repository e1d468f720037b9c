#include "services/core/wholefile.h"
#include "tests/support/desk.h"
#include "tests/support/suite.h"
#include "ui/kit/mapview.h"
#include "ui/kit/tableview.h"

#include <QDir>
#include <QTextBrowser>

namespace tw::test {

class WarehousePageTest : public QObject {
    Q_OBJECT

private slots:
    void twoBuildsLeadToDraftsAndAFollowUp() {
        Desk desk({.workbooks = 60, .listLag = {}});
        desk.openSite();
        desk.trigger("go:warehouse");
        desk.click("openBuilds");
        desk.type("before", ":/dbt/before");
        desk.type("after", ":/dbt/after");
        desk.click("main");
        desk.see("2 changes would break");
        desk.chooseRow("breakages", "kind", "workbook");
        const TableView* rows = desk.find<TableView>("breakages");
        const QString workbook = rows->cell(rows->currentIndex(), "id").toString();
        Desk::waitFor("the graph", [&] { return desk.window->findChild<MapView*>()->boxes().size() > 2; });
        desk.picture("warehouse");

        desk.click("tellAll");
        const QString drafts = desk.rig.folder.filePath("drafts");
        desk.type("deadline", QDate::currentDate().addDays(7).toString(Qt::ISODate));
        desk.type("folder", drafts);
        desk.settle();
        VERIFY_HOLDS(desk.find<QTextBrowser>("mail")->toPlainText(),
                     "The column “COST” of “WAREHOUSE.FINANCE.TRANSACTIONS” is dropped, which");
        desk.click("main");
        Desk::waitFor("the drafts", [&] { return !QDir(drafts).entryList({"*.eml"}).isEmpty(); });
        desk.settle();
        desk.front()->close();

        desk.rig.server.edit([&workbook](Content& content) {
            Item& book = *content["workbooks"].find(workbook);
            book.reads.clear();
            book.connections.first().fields["userName"] = "svc_elsewhere";
            book.fields["updatedAt"] = isoNow();
        });
        desk.sync();
        desk.openTab("warehouseTabs", "Follow-up");
        desk.chooseRow("breakages", "state", "mended");
        QCOMPARE(rows->cell(rows->currentIndex(), "id"), workbook);
        QVERIFY(!rows->cell(rows->currentIndex(), "told_at").isNull());
        desk.picture("warehouse-follow-up");
    }

    void theSameWordsAboutOtherChangesAreAnotherMessage() {
        Desk desk({.workbooks = 60, .listLag = {}});
        desk.openSite();
        desk.trigger("go:warehouse");
        for (const QString change : {"drop", "rename"}) {
            WholeFile list(desk.rig.folder.filePath(change + ".csv"));
            list.write("table,change,column\nWAREHOUSE.FINANCE.TRANSACTIONS," + change.toUtf8() + ",COST\n");
            list.commit();
            desk.click("openList");
            desk.type("file", desk.rig.folder.filePath(change + ".csv"));
            desk.click("main");
            desk.settle();
            desk.click("tellAll");
            const QString drafts = desk.rig.folder.filePath(change);
            desk.type("deadline", QDate::currentDate().addDays(7).toString(Qt::ISODate));
            desk.type("folder", drafts);
            desk.settle();
            desk.click("main");
            Desk::waitFor("the drafts", [&] { return !QDir(drafts).entryList({"*.eml"}).isEmpty(); });
            desk.settle();
            desk.front()->close();
        }
        QCOMPARE(
            desk.workbench().site().cache().database().value("SELECT count(DISTINCT notice) FROM notices_rows").toInt(),
            2);
    }
};

TABWARDEN_SUITE(WarehousePageTest)

} // namespace tw::test

#include "warehousepagetest.moc"
