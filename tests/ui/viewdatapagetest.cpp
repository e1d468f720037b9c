#include "tests/support/desk.h"
#include "tests/support/suite.h"
#include "ui/kit/tableview.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QDesktopServices>
#include <QHeaderView>
#include <QMenu>

namespace tw::test {
namespace {

Record firstDashboard(const Desk& desk) {
    return selectRecords(desk.workbench().site().cache().database(),
                         queryOf(Kind::View, {{{field::sheetType}, Filter::Test::Equals, "dashboard"}}))
        .first();
}

} // namespace

class ViewDataPageTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { qputenv("TABWARDEN_VIEW_CACHE_WAIT", "0"); }

    void aDashboardsDataIsSortedFilteredCopiedAndKeptAsAnExport() {
        Desk desk({.workbooks = 12, .listLag = {}});
        desk.openSite();
        const Record view = firstDashboard(desk);
        desk.workbench().navigator().go({"item", "data", view.ref()});
        desk.see("144 rows");
        auto* table = desk.find<DataView>("sheetRows");
        const auto salesAt = [table](int row) {
            return table->model()->index(row, 3).data().toString().remove(QRegularExpression("\\D")).toInt();
        };
        table->horizontalHeader()->setSortIndicator(3, Qt::AscendingOrder);
        QTRY_VERIFY(salesAt(0) < 3000 && salesAt(143) > 50'000);
        auto* menu = desk.window->findChild<QMenu*>("dataFilters");
        emit menu->aboutToShow();
        menu->actions()[1]->menu()->actions()[2]->trigger();
        desk.see("48 of 144 rows");
        desk.picture("view-data");
        desk.type("findInData", "march");
        desk.see("4 of 144 rows");
        table->selectAll();
        table->copySelection();
        QCOMPARE(QApplication::clipboard()->text().count("March\tEMEA"), 4);
        desk.trigger("exportData");
        desk.see("not limited to the rows that hold “march”");
        QCOMPARE(desk.find<QComboBox>("value0")->currentText(), "EMEA");
        desk.picture("export-of-a-search");
        desk.find<QComboBox>("value0")->window()->close();
        desk.waitForDialogs();
        desk.type("findInData", "");
        desk.openTab("sheetTabs", "Targets");
        desk.see("1 of 3 rows");

        QDesktopServices::setUrlHandler("file", this, "noteOpened");
        desk.click("exportThisData");
        QCOMPARE(desk.find<QComboBox>("value0")->currentText(), "EMEA");
        desk.click("preview");
        desk.see("48 rows");
        desk.find<QComboBox>("each")->setCurrentText("Category");
        desk.type("file", desk.rig.folder.filePath("out"));
        desk.type("pattern", "{view} {value}");
        desk.type("keepAs", "Nightly");
        desk.picture("export");
        desk.click("main");
        QTRY_COMPARE(m_opened, 1);
        desk.waitForDialogs();
        const QString file = desk.rig.folder.filePath("out/" + view.name() + " Footwear.csv");
        QCOMPARE(readFile(file).count("EMEA,Footwear"), 12);
        QVERIFY(QFile::remove(file));
        desk.trigger("go:saved_exports");
        desk.chooseRow("report", "name", "Nightly");
        desk.click("runExport");
        QTRY_COMPARE(m_opened, 2);
        QCOMPARE(QDir(desk.rig.folder.filePath("out")).entryList(QDir::Files).size(), 4);
        desk.waitForDialogs();
        desk.click("exportCommand");
        desk.click("main");
        VERIFY_HOLDS(QApplication::clipboard()->text(), "--filter Region=EMEA --each Category --name '{view} {value}'");
        QDesktopServices::unsetUrlHandler("file");
    }

    void aBaselineIsTakenComparedAndRemoved() {
        Desk desk({.workbooks = 12, .listLag = {}});
        desk.openSite();
        const Record view = firstDashboard(desk);
        desk.workbench().selection().setItems(nullptr, {{Kind::Workbook, view[field::workbookId]}});
        desk.settle();
        desk.trigger("takeBaseline");
        desk.type("name", "Before the upgrade");
        desk.click("main");
        desk.settle();
        desk.waitForDialogs();
        desk.rig.server.setMishaps({refusing(view.id(), 400081)});
        desk.trigger("go:baselines");
        desk.chooseRow("report", "name", "Before the upgrade");
        desk.picture("baselines");
        desk.click("compareBaseline");
        desk.type("tolerance", "1%");
        desk.click("main");
        desk.see("1 view has changed.");
        desk.chooseRow("verdicts", "verdict", "broken");
        desk.click("cancel");
        desk.waitForDialogs();
        desk.click("removeBaseline");
        desk.click("main");
        desk.see("No baselines yet");
    }

    void replacingASourceShowsTheNumberThatDiffersAndLeadsToUndo() {
        Desk desk({.workbooks = 100, .listLag = {}});
        Item old;
        desk.rig.server.edit([&old](Content& content) {
            old = *content["datasources"].find(content["datasources"].items().last().reads);
        });
        desk.openSite();
        desk.workbench().navigator().reveal({Kind::Datasource, old.id()});
        desk.settle();
        desk.trigger("repoint");
        desk.pick("replacement", old.name() + " 2");
        desk.chooseRow("survey", "verdict", "ready");
        const auto* survey = desk.find<TableView>("survey");
        const QString id = survey->cell(survey->currentIndex(), "id").toString();
        desk.press("Replace in 1 workbook");
        desk.find<QCheckBox>("checksNumbers")->setChecked(true);
        desk.picture("verify-preview");
        desk.click("main");
        desk.see("The numbers have changed in");
        desk.picture("verify-result");
        QVERIFY(desk.rig.truth("workbooks", id).reads != old.id());
        desk.press("See the differences");
        desk.chooseRow("cells", "key", "March · EMEA · Footwear");
        QCOMPARE(desk.find<TableView>("cells")->model()->rowCount(), 1);
        desk.picture("comparison");
        desk.press("Undo the plan");
        desk.see("Undo: ");
        desk.press("Apply");
        desk.find("survey");
        QCOMPARE(desk.rig.truth("workbooks", id).reads, old.id());
    }

public slots:
    void noteOpened(const QUrl& /*url*/) { ++m_opened; }

private:
    int m_opened = 0;
};

TABWARDEN_SUITE(ViewDataPageTest)

} // namespace tw::test

#include "viewdatapagetest.moc"
