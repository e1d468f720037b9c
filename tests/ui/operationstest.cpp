#include "tests/support/desk.h"
#include "tests/support/receiver.h"
#include "tests/support/suite.h"
#include "ui/widgets/barchart.h"

#include <QDropEvent>
#include <QFile>
#include <QMimeData>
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

        desk.trigger("go:jobs");
        desk.openTab("streams", "Jobs started here");
        desk.choose("records", "Doomed");
        QVERIFY(!desk.window->findChild<Workbench*>()->shell().actions.find("cancelJob")->isEnabled());
        desk.openTab("streams", "Jobs");
        auto* timeline = desk.find<BarChart>("timeline");
        QTRY_COMPARE(timeline->bars().size(), 72);
        QTest::keyClick(timeline, Qt::Key_Right);
        QTest::keyClick(timeline, Qt::Key_Return);
        desk.see("Jobs created from");
        desk.openTab("streams", "Webhooks");
        desk.trigger("newWebhook");
        desk.type("name", "Alerts");
        desk.type("address", "https://hooks.example/secret");
        desk.click("main");
        desk.see("which calls hooks.example");
        desk.click("main");
        desk.waitForDialogs();
        desk.choose("records", "Alerts");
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
