#include "models/projectmodel.h"
#include "services/domain/descriptions.h"
#include "tests/support/desk.h"
#include "tests/support/suite.h"
#include "ui/kit/banner.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QFile>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QMimeData>
#include <QRegularExpression>
#include <QTabBar>
#include <QTextBrowser>
#include <QTreeView>

namespace tw::test {

class MainJobTest : public QObject {
    Q_OBJECT

private slots:
    void connectsBrowsesTagsEditsAndExports() {
        Desk desk;
        desk.click("welcomeConnect");
        desk.type("server", desk.rig.connection.server.toString() + "/#/site/larkspur/home");
        desk.type("tokenName", demo::tokenName);
        desk.type("secret", "wrong-secret");
        desk.click("test");
        desk.see("name or secret is wrong");
        desk.type("secret", demo::secret);
        desk.click("test");
        desk.see("Signed in as admin@larkspur.example");
        desk.click("main");
        desk.waitForSync();
        QVERIFY(desk.keychain->entries.values().contains(demo::secret));

        desk.trigger("go:content");
        desk.choose("projects", "Finance");
        QCOMPARE(desk.column("records", "path").filter(QRegularExpression("^(?!Finance/)")), QStringList());
        desk.find<QComboBox>("filter:streams")->setCurrentText("Workbooks");
        const QStringList names = desk.column("records", "name");
        const QStringList ids = desk.column("records", "id");
        desk.choose("records", names[0]);
        QTRY_COMPARE(desk.find<QLabel>("detailsTitle")->text(), names[0]);
        QTRY_VERIFY(desk.window->findChild<QTextBrowser*>()->toHtml().contains("Owner"));
        Desk::waitFor("the thumbnail", [&] { return !desk.rig.requests("previewImage").isEmpty(); });

        desk.choose("records", names[1], Qt::ControlModifier);
        desk.trigger("tag");
        desk.type("newTag", "year end");
        desk.click("main");
        desk.see("2 steps");
        QCOMPARE(desk.rig.requests("^PUT"), QStringList());
        desk.click("main");
        desk.waitForDialogs();
        QVERIFY(desk.rig.truth("workbooks", ids[1]).tags.contains("year end"));
        desk.type("filter", "YEAR END");
        QCOMPARE(desk.column("records", "id"), ids.first(2));

        desk.choose("records", names[0]);
        desk.trigger("exportData");
        desk.see("one of its sheets only");
        desk.type("field0", "Region");
        desk.type("value0", "EMEA");
        desk.click("preview");
        desk.see("The preview is complete: 48 rows");
        desk.type("file", desk.rig.folder.filePath("data.csv"));
        desk.click("main");
        desk.waitForDialogs();
        QCOMPARE(readFile(desk.rig.folder.filePath("data.csv")).count(",EMEA,"), 48);

        desk.choose("projects", "Marketing");
        const QString marketing = desk.find<QTreeView>("projects")->currentIndex().data(IdRole).toString();
        desk.trigger("editProject");
        desk.type("name", "Growth & <b>Brand</b>");
        desk.find<QComboBox>("mode")->setCurrentIndex(1);
        desk.click("main");
        desk.see("This overwrites permissions");
        desk.click("main");
        desk.waitForDialogs();
        desk.choose("projects", "Growth & <b>Brand</b>");
        QCOMPARE(desk.rig.truth("projects", marketing)["contentPermissions"], "LockedToProject");
    }

    void createsMovesAndDeletesAProject() {
        Desk desk;
        desk.openSite();
        desk.choose("projects", "Sales");
        desk.trigger("newProject");
        desk.type("name", "Scratch");
        desk.click("main");
        desk.see("Create the project “Scratch” in “Sales”");
        desk.click("main");
        desk.waitForDialogs();
        auto* tree = desk.find<QTreeView>("projects");
        QTRY_COMPARE(tree->currentIndex().data().toString(), "Scratch");
        const QString id = tree->currentIndex().data(IdRole).toString();

        const std::unique_ptr<QMimeData> dragged(tree->model()->mimeData({tree->currentIndex()}));
        tree->model()->dropMimeData(dragged.get(), Qt::MoveAction, -1, -1, tree->model()->index(0, 0));
        desk.see("to the top level");
        desk.click("main");
        desk.waitForDialogs();
        QVERIFY(!desk.rig.truth("projects", id).fields.contains("parentProjectId"));

        desk.choose("projects", "Scratch");
        desk.trigger("editProject");
        desk.type("projectFilter", "No such place");
        desk.click("main");
        desk.see("choose a project from the list");
        desk.pick("parent", "Marketing");
        desk.click("main");
        desk.click("main");
        desk.waitForDialogs();
        QCOMPARE(desk.rig.truth("projects", desk.rig.truth("projects", id)["parentProjectId"])["name"], "Marketing");

        desk.choose("projects", "Scratch");
        desk.trigger("deleteProject");
        desk.click("main");
        desk.type("typedName", "Scratc");
        QVERIFY(!desk.front()->findChildren<QWidget*>("main").last()->isEnabled());
        desk.type("typedName", "Scratch");
        desk.click("main");
        desk.waitForDialogs();
        QCOMPARE(desk.rig.truth("projects", id).id(), "");
        QTRY_COMPARE(tree->currentIndex().data().toString(), "All content");
    }

    void thePaletteFindsPeopleAndBackReturns() {
        Desk desk;
        desk.openSite();
        desk.choose("projects", "Retail");
        desk.trigger("palette");
        desk.type("paletteInput", "site administrator");
        QTest::keyClick(desk.find("paletteInput"), Qt::Key_Return);
        desk.waitForDialogs();
        desk.see("admin@larkspur.example");
        desk.openTab("itemTabs", "Groups");
        QCOMPARE(desk.column("related", "group_name"), QStringList({"All Users", "Leadership"}));
        desk.trigger("back");
        QCOMPARE(desk.find<QTreeView>("projects")->currentIndex().data().toString(), "Retail");
        desk.trigger("forward");
        desk.see("admin@larkspur.example");
    }

    void showsTheCacheOfflineAndAsksWithoutAKeychain() {
        Desk desk;
        desk.openSite();
        const QStringList names = desk.column("records", "name");
        desk.keychain->works = false;
        desk.rig.server.setMishaps({gatewayPage("/api", 503, 1000)});
        desk.restart();
        desk.see("so it asks for this one each time it starts");
        desk.type("secret", demo::secret);
        desk.click("main");
        desk.see("Showing cached data. The server answered HTTP 503");
        desk.trigger("go:content");
        QCOMPARE(desk.column("records", "name"), names);
    }

    void aThrottleIsShownAndCanBeCancelled() {
        Desk desk;
        desk.openSite();
        desk.rig.server.setMishaps({throttling("/workbooks", "600")});
        desk.trigger("sync");
        desk.see("Tableau is limiting requests");
        desk.workbench().sync().startOnly(stream(Kind::Webhook));
        desk.trigger("cancelSync");
        desk.waitForSync();
        // The next sync is the usual one, and not the one that was waiting.
        QTRY_VERIFY(desk.workbench().sync().timeToNext() > std::chrono::minutes(1));
        QVERIFY(!desk.column("records", "name").isEmpty());
    }

    void anIncompleteListStillWarnsWhenAFilterEmptiesIt() {
        Desk desk({.workbooks = 12});
        desk.openSite();
        desk.rig.server.setMishaps({refusing("^GET .*/workbooks\\?", 403004)});
        desk.sync();
        desk.type("filter", "no such name");
        auto* view = desk.find<RecordView>("records");
        QTRY_COMPARE(view->records().rowCount(), 0);
        const QString caveat = view->records().coverage().caveat;
        QVERIFY(!caveat.isEmpty());
        QTRY_VERIFY(std::ranges::any_of(view->parentWidget()->findChildren<Banner*>(), [&caveat](const Banner* each) {
            return each->isVisible() && each->text() == caveat;
        }));
    }

    void aReadOnlyProfileOffersNoEdits() {
        Desk desk;
        desk.rig.connection.readOnly = true;
        desk.openSite();
        desk.see("read-only");
        desk.choose("projects", "Sales");
        for (const char* id : {"newProject", "editProject", "deleteProject", "tag"}) {
            QVERIFY(!desk.window->findChild<QAction*>(id)->isEnabled());
        }
    }

    void everyListOfTheDemoHasRows() {
        Desk desk;
        desk.click("welcomeDemo");
        desk.see("This is the demo site");
        desk.waitForSync();
        const QStringList startEmpty{"schedules", "started_jobs", "webhooks", "notifications", "files", "messages"};
        for (const PageSpec& page : desk.workbench().pages()) {
            if (!page.needs.isEmpty() && !startEmpty.contains(page.id)) {
                desk.trigger("go:" + page.id);
                Desk::waitFor(page.id, [&] { return !desk.column("records", "id").isEmpty(); });
                desk.find<RecordView>("records")->selectRow(0);
                QVERIFY(!desk.find<QLabel>("detailsTitle")->text().isEmpty());
            }
        }
        QVERIFY2(!desk.window->findChild<QAction*>("go:schedules")->isVisible(),
                 "Tableau Cloud has no shared schedules.");
        desk.trigger("go:sql");
        desk.type("sql", "SELECT * FROM groups LIMIT 3");
        desk.click("runSql");
        desk.see("3 rows in");
        // Leaving in mid-sync must be safe.
        desk.trigger("fullSync");
        desk.openSite();
        QCOMPARE(desk.window->windowTitle(), "Test site – Tabwarden");
    }

    void everyIconExists() {
        for (const KindLook& look : lineageKinds()) {
            QVERIFY2(QFile::exists(":/bootstrap/" + look.icon + ".svg"), qPrintable(look.icon));
        }
        for (const Stream& each : allStreams()) {
            QVERIFY2(QFile::exists(":/bootstrap/" + each.icon + ".svg"), qPrintable(each.icon));
        }
    }
};

TABWARDEN_SUITE(MainJobTest)

} // namespace tw::test

#include "mainjobtest.moc"
