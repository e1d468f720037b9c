#include "tests/support/desk.h"
#include "tests/support/suite.h"
#include "ui/kit/barchart.h"
#include "ui/kit/tableview.h"
#include "ui/window/workbench.h"

#include <QApplication>
#include <QDropEvent>
#include <QMimeData>
#include <QSpinBox>
#include <QTreeView>
#include <QTreeWidget>

namespace tw::test {

class GovernanceTest : public QObject {
    Q_OBJECT

private slots:
    void aFindingIsFixedAndTheFixUndone() {
        Desk desk;
        desk.openSite();
        desk.trigger("go:today");
        desk.click("total:users");
        QCOMPARE(desk.column("records", "id").size(), 31);
        desk.trigger("back");
        auto* chart = desk.find<BarChart>("findingsChart");
        QTRY_VERIFY_WITH_TIMEOUT(chart->bars().value(0).values.value(0) > 0, 30'000);
        QTest::keyClick(chart, Qt::Key_Down);
        QTest::keyClick(chart, Qt::Key_Return);
        desk.see("Stale workbooks");
        const qint64 stale = chart->bars().first().values.first();
        desk.find("selectAll");
        QVERIFY2(!desk.window->findChild<QWidget*>("fix")->isEnabled(), "No selection must not mean all.");
        desk.click("selectAll");
        desk.click("fix");
        desk.pick("target", "Archive");
        desk.click("main");
        desk.see(" steps. ");
        desk.click("main");
        desk.waitForDialogs();
        const auto archived = [&desk] {
            qsizetype count = 0;
            desk.rig.server.edit([&count](Content& content) {
                count = std::ranges::count_if(content["workbooks"].items(),
                                              [](const Item& book) { return book.tags.contains("archived"); });
            });
            return count;
        };
        QVERIFY(archived() > 0);
        const QTreeWidgetItem* count = desk.find<QTreeWidget>("rules")->topLevelItem(0);
        QTRY_COMPARE(count->text(1).toLongLong(), stale - archived());
        desk.trigger("go:today");
        const auto countedAsArchived = [&desk] {
            qint64 sum = 0;
            for (const BarChart* each : desk.window->findChildren<BarChart*>()) {
                for (const BarChart::Bar& bar : each->bars()) {
                    sum += bar.values.value(3);
                }
            }
            return sum;
        };
        QTRY_COMPARE_WITH_TIMEOUT(countedAsArchived(), archived(), 30'000);
        desk.trigger("back");

        desk.trigger("undo");
        desk.see("Undo: Archive");
        desk.click("main");
        desk.waitForDialogs();
        QCOMPARE(archived(), 0);
        QTRY_COMPARE(count->text(1).toLongLong(), stale);
    }

    void namesThatAreTakenAreLeftOutWithTheirTags() {
        Desk desk;
        desk.rig.server.edit([](Content& content) {
            for (Item& book : content["workbooks"].edit()) {
                book.fields["name"] = "Twin";
            }
        });
        desk.openSite();
        desk.trigger("go:audits");
        desk.click("policy");
        desk.find<QSpinBox>("days")->setValue(30);
        desk.click("main");
        desk.see("policy.json");
        desk.settle();
        desk.click("selectAll");
        desk.click("fix");
        desk.pick("target", "Archive");
        desk.click("main");
        desk.see("because each name is taken in the destination project");
        desk.see("have been left out");
        desk.see("2 steps. ");
    }

    void aFindingIsAcceptedIntoThePolicy() {
        Desk desk;
        desk.openSite();
        desk.trigger("go:audits");
        auto* findings = desk.find<TableView>("findings");
        QTRY_VERIFY_WITH_TIMEOUT(findings->model()->rowCount() > 1, 30'000);
        findings->selectRow(0);
        desk.click("accept");
        desk.type("reason", "Year end");
        desk.type("file", desk.rig.folder.filePath("policy.json"));
        desk.click("main");
        desk.see("Accepted: 1.");
        VERIFY_HOLDS(readFile(desk.rig.folder.filePath("policy.json")), "Year end");
    }

    void aDroppedFileOfEditsIsPreviewedAndApplied() {
        Desk desk;
        desk.openSite();
        const QString id = desk.column("records", "id").first();
        const QString kind = desk.column("records", "kind").first();
        writeFile(desk.rig.folder.filePath("edits.csv"),
                  ("Kind;ID;Name\n" + kind + ';' + id + ";From a file\n").toUtf8());
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(desk.rig.folder.filePath("edits.csv"))});
        QDragEnterEvent enter(QPoint(5, 5), Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop({5, 5}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(desk.window->findChild<Workbench*>(), &enter);
        QApplication::sendEvent(desk.window->findChild<Workbench*>(), &drop);
        desk.see("to “From a file”");
        desk.click("main");
        desk.waitForDialogs();
        QCOMPARE(desk.rig.truth(kind + 's', id).name(), "From a file");
    }
};

TABWARDEN_SUITE(GovernanceTest)

} // namespace tw::test

#include "governancetest.moc"
