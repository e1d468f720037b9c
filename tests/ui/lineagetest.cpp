#include "tests/support/desk.h"
#include "tests/support/suite.h"
#include "ui/kit/graphitems.h"
#include "ui/kit/graphview.h"
#include "ui/kit/tableview.h"

#include <QComboBox>
#include <QPlainTextEdit>
#include <QTextBrowser>

namespace tw::test {

class LineageTest : public QObject {
    Q_OBJECT

private slots:
    void goesFromATableToItsDashboardsAndOwners() {
        Desk desk({.workbooks = 150});
        desk.openSite();
        desk.trigger("palette");
        desk.type("paletteInput", "transactions");
        QTest::keyClick(desk.find("paletteInput"), Qt::Key_Return);
        desk.waitForDialogs();
        auto* graph = desk.find<GraphView>("graph");
        const auto count = [graph](const std::function<bool(const BoxItem*)>& test) {
            return std::ranges::count_if(graph->boxes(), test);
        };
        const auto first = [graph](const std::function<bool(const BoxItem*)>& test) {
            return *std::ranges::find_if(graph->boxes(), test);
        };
        const auto litDashboard = [](const BoxItem* box) { return box->box().lit && box->asset().kind == "dashboard"; };
        QTRY_VERIFY(count([](const BoxItem* box) { return box->asset().kind == "dashboard"; }) > 0);
        for (const BoxItem* box : graph->boxes()) {
            QCOMPARE(count([box](const BoxItem* other) {
                         return other->boundingRect().contains(box->boundingRect().center());
                     }),
                     1);
        }

        desk.choose("parts", "amount");
        QTRY_VERIFY(count(litDashboard) > 0);
        desk.choose("parts", "legacy_code");
        desk.see("no use found");
        QTRY_COMPARE(count(litDashboard), 0);

        const qsizetype before = graph->boxes().size();
        QTest::keyClick(graph, Qt::Key_0);
        const BoxItem* fold = first([](const BoxItem* box) { return !box->box().fold.isEmpty(); });
        QTest::mouseClick(graph->viewport(), Qt::LeftButton, {}, graph->mapFromScene(fold->boundingRect().center()));
        QTRY_VERIFY(graph->boxes().size() > before);

        graph->save(desk.rig.folder.filePath("graph.png"), "caption");
        QVERIFY(QImage(desk.rig.folder.filePath("graph.png")).width() > 1000);
        graph->save(desk.rig.folder.filePath("graph.svg"), "a <caption>");
        VERIFY_HOLDS(readFile(desk.rig.folder.filePath("graph.svg")), ">transactions<");
        VERIFY_HOLDS(readFile(desk.rig.folder.filePath("graph.svg")), "a &lt;caption&gt;");

        const BoxItem* source =
            first([](const BoxItem* box) { return box->asset().kind == "datasource" && box->box().expands; });
        graph->centerOn(source);
        QTest::mouseDClick(graph->viewport(), Qt::LeftButton, {}, graph->mapFromScene(source->boundingRect().center()));
        desk.openTab("lineageTabs", "Retire");
        desk.see("to notify");
        VERIFY_HOLDS(desk.find<QPlainTextEdit>("message")->toPlainText(), "We plan to retire");
        desk.openTab("lineageTabs", "Certify");
        desk.see("would benefit");
    }

    void aSyncKeepsTheSubjectAndUseIsNotGreen() {
        Desk desk({.workbooks = 150});
        desk.window->resize(1100, 700);
        desk.openSite();
        desk.trigger("go:lineage");
        auto* graph = desk.find<GraphView>("graph");
        QTRY_VERIFY_WITH_TIMEOUT(graph->boxes().size() > 10, 30'000);
        QVERIFY(graph->transform().m11() >= 0.5);
        const QRect drawn = graph->mapFromScene(graph->scene()->itemsBoundingRect()).boundingRect();
        QVERIFY2(drawn.left() >= 0 || drawn.right() <= graph->viewport()->width(),
                 "It must not be cut off on both sides.");
        QVERIFY(
            graph->viewport()->rect().contains(graph->mapFromScene(graph->boxes().first()->boundingRect().center())));
        const QString subject = desk.find<QLineEdit>("lineageItem")->text();
        QCOMPARE(desk.window->focusWidget(), desk.find("lineageItem"));

        desk.openTab("lineageTabs", "What breaks");
        auto* report = desk.find<TableView>("report");
        QTRY_COMPARE_WITH_TIMEOUT(report->cell(0, "certainty"), "used", 30'000);
        const int certainty = int(report->rows().table().columns.indexOf("certainty"));
        QCOMPARE(Tone(report->model()->index(0, certainty).data(ToneRole).toInt()), Tone::Bad);
        QCOMPARE(report->model()->index(0, certainty).data(), "Breaks");
        QVERIFY(!report->isColumnHidden(int(report->rows().table().columns.indexOf("last_accessed_at"))));
        const int rows = report->model()->rowCount();
        desk.sync();
        QCOMPARE(desk.find<QLineEdit>("lineageItem")->text(), subject);
        QCOMPARE(report->model()->rowCount(), rows);
        report->selectAll();
        desk.settle();
        desk.trigger("tellOwners");
        QCOMPARE(desk.find<QComboBox>("template")->currentText(), "A change is coming");
        VERIFY_HOLDS(desk.find<QPlainTextEdit>("message")->toPlainText(), "What changes: " + subject);
        desk.see("to email");
        VERIFY_HOLDS(desk.find<QTextBrowser>("mail")->toPlainText(), "Sheets that will break: ");
        desk.front()->close();
        desk.openTab("lineageTabs", "Graph");
        desk.settle();
        QVERIFY(graph->boxes().size() > 10);
    }

    void listsCalculationsAndRunsGraphql() {
        Desk desk;
        desk.openSite();
        desk.choose("records", desk.column("records", "name").first());
        desk.trigger("openPage");
        desk.openTab("itemTabs", "Lineage");
        desk.see("Upstream: ");
        desk.trigger("showLineage");
        desk.trigger("go:calculations");
        desk.type("filter", "{fixed");
        QCOMPARE(desk.column("records", "name").value(0), "Regional share");
        desk.trigger("go:graphql");
        desk.click("runGraphql");
        QTRY_VERIFY(desk.find<QPlainTextEdit>("graphqlReply")->toPlainText().contains("\"totalCount\": 7"));
        desk.type("graphql", "{ broken");
        desk.click("runGraphql");
        desk.see("Validation error");
    }
};

TABWARDEN_SUITE(LineageTest)

} // namespace tw::test

#include "lineagetest.moc"
