#include "tests/support/desk.h"
#include "ui/kit/tableview.h"

#include <QListWidget>

namespace tw::test {

class SitesPageTest : public QObject {
    Q_OBJECT

private:
    static Database& cacheOf(Desk& desk) { return desk.workbench().site().cache().database(); }
    static void waitForSite(Desk& desk, const QString& name) {
        Desk::waitFor(name, [&] { return desk.window->windowTitle().startsWith(name); });
    }

private slots:
    void aWorkbookIsPromotedWithItsSourceBetweenTheDemosSitesAndUndone() {
        Desk desk;
        desk.click("welcomeDemo");
        desk.waitForSync();
        const QStringList sourcesHere = cacheOf(desk).texts("SELECT name FROM datasources_rows");
        desk.trigger("go:sites");
        desk.click("syncAll");
        const auto* sites = desk.find<TableView>("sites");
        Desk::waitFor("the test site", [sites] { return sites->cell(1, "workbooks").toInt() > 0; });
        desk.picture("sites");
        emit desk.find<TableView>("sites")->activated(sites->model()->index(1, 0));
        waitForSite(desk, "Larkspur Test");
        desk.waitForSync();
        QString id;
        QString book;
        QString source;
        cacheOf(desk).each(R"(
            SELECT w.luid, w.name, s.name FROM lineage_rows s JOIN lineage_links e ON e.source = s.n
            JOIN lineage_rows t ON t.n = e.target JOIN lineage_rows w ON w.n = t.parent AND w.kind = 'workbook'
            WHERE s.kind = 'datasource' AND s.name NOT IN (SELECT value FROM json_each(?))
                AND s.luid IN (SELECT parent_id FROM datasource_connections_rows WHERE embed_password) LIMIT 1)",
                           {sourcesHere}, [&](const QString& luid, const QString& name, const QString& reads) {
                               std::tie(id, book, source) = std::tie(luid, name, reads);
                           });
        QVERIFY(!id.isEmpty());
        desk.workbench().navigator().reveal({Kind::Workbook, id});
        desk.settle();
        desk.trigger("promote");
        desk.click("main");
        waitForSite(desk, "Larkspur Outfitters");
        desk.pick("project", "Archive");
        desk.picture("promote-form");
        desk.click("main");
        desk.see("On Larkspur Outfitters");
        desk.see("not in the file");
        desk.picture("promote");
        desk.press("Enter password");
        desk.type("password", "long enough");
        desk.click("main");
        desk.settle();
        desk.click("main");
        desk.waitForDialogs();
        const QString inArchive = "SELECT count(*) FROM %1_rows WHERE name = ? AND project_id = (SELECT id FROM "
                                  "projects_rows WHERE path = 'Archive')";
        const auto copies = [&] {
            desk.sync();
            return std::pair(cacheOf(desk).value(inArchive.arg("workbooks"), {book}).toInt(),
                             cacheOf(desk).value(inArchive.arg("datasources"), {source}).toInt());
        };
        QCOMPARE(copies(), std::pair(1, 1));
        desk.trigger("undo");
        desk.see("Undo: Promote");
        desk.click("main");
        desk.waitForDialogs();
        QCOMPARE(copies(), std::pair(0, 0));

        desk.trigger("go:sites");
        desk.openTab("sitesTabs", "Compare a project");
        desk.type("comparedProject", "Finance");
        QTest::keyClick(desk.find("comparedProject"), Qt::Key_Return);
        desk.chooseRow("comparison", "state", "extra");
        desk.picture("compare");
        const auto* comparison = desk.find<TableView>("comparison");
        for (int row = 0; row < comparison->model()->rowCount(); ++row) {
            QVERIFY(comparison->cell(row, "summary").toString().size() < 200);
        }
        // It follows a change to the open site, such as a promotion makes.
        desk.chooseRow("comparison", "state", "extra");
        const QString extra = comparison->cell(comparison->selectedRowNumbers().first(), "other_id").toString();
        const int differences = comparison->model()->rowCount();
        const ItemRef gone(findKind(comparison->cell(comparison->selectedRowNumbers().first(), "kind").toString()),
                           extra);
        runToEnd(awaited(desk.workbench().site().cache().write([gone](Store& store) { store.remove(gone); })));
        QTRY_VERIFY_WITH_TIMEOUT(comparison->model()->rowCount() < differences, 30'000);
        desk.trigger("palette");
        desk.type("paletteInput", source);
        auto* results = desk.front()->findChild<QListWidget*>();
        QTRY_VERIFY(results->item(results->count() - 1)
                        ->data(Qt::AccessibleDescriptionRole)
                        .toString()
                        .contains("Larkspur Test"));
        desk.picture("palette");
        results->setCurrentRow(results->count() - 1);
        QTest::keyClick(desk.front(), Qt::Key_Return);
        waitForSite(desk, "Larkspur Test");
    }

    void theSitesOfAServerShareATokenAndAPersonIsOffboardedOnEach() {
        Desk desk({.workbooks = 30, .cloud = false, .listLag = {}});
        desk.openSite();
        desk.trigger("addSite");
        desk.click("main");
        desk.click("syncAll");
        const auto* sites = desk.find<TableView>("sites");
        Desk::waitFor("the second site", [sites] { return sites->cell(1, "state") == "complete"; });
        QCOMPARE(desk.keychain->entries.keys().filter("/secret").size(), 1);
        desk.openTab("sitesTabs", "Licences across sites");
        desk.chooseRow("seats", "licence", "Viewer");

        desk.openTab("sitesTabs", "Find a person");
        desk.type("person", "site admin");
        QTest::keyClick(desk.find("person"), Qt::Key_Return);
        desk.chooseRow("memberships", "user_name", demo::adminName);
        desk.type("person", QString(demo::adminName).toUpper());
        QTest::keyClick(desk.find("person"), Qt::Key_Return);
        desk.see("2 sites");
        desk.picture("person");
        desk.click("offboardEverywhere");
        desk.see("Offboard");
        desk.click("cancel");
        desk.see("also a user of Larkspur Test");
        desk.click("main");
        waitForSite(desk, "Larkspur Test");
        desk.see("Offboard");
    }
};

TABWARDEN_SUITE(SitesPageTest)

} // namespace tw::test

#include "sitespagetest.moc"
