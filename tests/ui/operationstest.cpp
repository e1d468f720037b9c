#include "services/operations/refreshes/refreshes.h"
#include "tests/support/desk.h"
#include "tests/support/receiver.h"
#include "tests/support/suite.h"
#include "ui/kit/barchart.h"
#include "ui/kit/tableview.h"

#include <QDropEvent>
#include <QFile>
#include <QMenu>
#include <QMimeData>
#include <QStatusBar>
#include <QTextBrowser>
#include <QTreeView>

namespace tw::test {

class OperationsTest : public QObject {
    Q_OBJECT

private slots:
    void aFailedRefreshIsFollowedAndTold() {
        Desk desk({.workbooks = 30, .jobTime = Milliseconds(300)});
        desk.rig.server.edit([](Content& content) {
            Item& source = content["datasources"].edit().last();
            source.fields.insert({{"name", "Doomed"}, {"hasExtracts", "true"}});
            source.notes = "The warehouse is asleep.";
        });
        Receiver receiver;
        desk.openSite();
        desk.trigger("notifications");
        desk.type("teams", receiver.address("/hook").toString());
        desk.click("main");
        desk.waitForDialogs();
        desk.choose("records", "Doomed");
        desk.trigger("refresh");
        desk.click("main");
        desk.see("failed. The warehouse is asleep.");
        QList<Call> calls;
        QTRY_COMPARE((calls << receiver.take()).size(), 1);
        VERIFY_HOLDS(calls[0].body, "Refresh failed: Doomed");

        desk.trigger("go:started_jobs");
        desk.choose("records", "Doomed");
        QVERIFY(!desk.window->findChild<QAction*>("cancelJob")->isEnabled());
        desk.trigger("go:jobs");
        auto* timeline = desk.find<BarChart>("timeline");
        QTRY_COMPARE(timeline->bars().size(), 72);
        QTest::keyClick(timeline, Qt::Key_Right);
        QTest::keyClick(timeline, Qt::Key_Return);
        desk.see("Jobs created from");
        desk.trigger("go:webhooks");
        desk.trigger("newWebhook");
        desk.type("name", "Alerts");
        desk.type("address", "https://hooks.example/secret");
        desk.click("main");
        desk.see("which calls hooks.example");
        desk.click("main");
        desk.waitForDialogs();
        desk.choose("records", "Alerts");
    }

    void aFailedJobSaysWhyAndRunsAgain() {
        Desk desk({.workbooks = 30, .jobTime = Milliseconds(300)});

        QStringList ids;
        desk.rig.server.edit([&ids](Content& content) {
            content["jobs"].edit().clear();
            for (int index = 0; index < 2; ++index) {
                Item& source = content["datasources"].edit()[index];
                source.fields.insert({{"name", "Doomed " + QString::number(index)}, {"hasExtracts", "true"}});
                source.notes = QString("Login failed for 'svc_finance' on table 'sales.t%1'.").arg(index);
                ids << source.id();
            }
        });
        desk.rig.sync({"datasources"});
        for (const QString& id : std::as_const(ids)) {
            desk.rig.apply(
                runToEnd(planRun(desk.rig.site.get(), {findRecord(desk.rig.database(), {Kind::Datasource, id})},
                                 RefreshType::Full, {})));
        }
        QTest::qWait(400);
        desk.openSite();
        desk.trigger("go:jobs");
        desk.choose("records", "Doomed 0");
        QTRY_VERIFY(desk.window->findChild<QTextBrowser*>()->toHtml().contains("svc_finance"));
        VERIFY_HOLDS(desk.window->findChild<QTextBrowser*>()->toHtml(), "href=\"column:name\"");

        desk.trigger("go:failures");
        auto* causes = desk.find<TableView>("report");
        QTRY_COMPARE(causes->cell(0, "job_count").toInt(), 2);
        VERIFY_HOLDS(causes->cell(0, "mentions").toString(), "svc_finance, sales.t");
        causes->selectRow(0);
        desk.see("Login failed for 'svc_finance'");
        emit causes->customContextMenuRequested({5, 5});
        QTRY_VERIFY(qobject_cast<QMenu*>(desk.front()) != nullptr);
        QStringList offered;
        std::ranges::transform(desk.front()->actions(), std::back_inserter(offered), &QAction::objectName);
        QVERIFY(offered.contains("rerun") && !offered.contains("newProject") && !offered.contains("publish"));
        desk.front()->close();

        desk.trigger("rerun");
        desk.press("Apply 2 steps");
        desk.waitForDialogs();
        VERIFY_HOLDS(desk.window->statusBar()->currentMessage(), ": 2 started.");
        desk.see("0 jobs succeeded. 2 did not");
    }

    void aMisspeltFilterOnSeveralViewsIsTold() {
        Desk desk({.workbooks = 3});
        desk.openSite();
        desk.selectAll("workbooks");
        desk.trigger("exportData");
        desk.type("field0", "Regoin");
        desk.type("value0", "EMEA");
        desk.type("file", desk.rig.folder.filePath("views"));
        desk.click("main");
        desk.see("ignored the filter on “Regoin”");
        QVERIFY(desk.find<TableView>("files")->model()->rowCount() > 1);
    }

    void aDroppedFileIsPublishedAndComesBack() {
        Desk desk({.workbooks = 5, .jobTime = Milliseconds(100)});
        desk.openSite();
        writeFile(desk.rig.folder.filePath("Dropped.twb"), "<workbook version='1'/>");
        desk.choose("projects", "Sales");
        auto* tree = desk.find<QTreeView>("projects");
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(desk.rig.folder.filePath("Dropped.twb"))});
        tree->model()->dropMimeData(&data, Qt::CopyAction, -1, -1, tree->currentIndex());
        desk.click("main");
        desk.see("as “Dropped” in “Sales”");
        desk.click("main");
        desk.waitForDialogs();
        desk.choose("records", "Dropped");
        desk.trigger("download");
        desk.type("folder", desk.rig.folder.filePath("down"));
        desk.click("main");
        QTRY_VERIFY(QFile::exists(desk.rig.folder.filePath("down/Dropped.twb")));
        QCOMPARE(readFile(desk.rig.folder.filePath("down/Dropped.twb")), "<workbook version='1'/>");
    }
};

TABWARDEN_SUITE(OperationsTest)

} // namespace tw::test

#include "operationstest.moc"
