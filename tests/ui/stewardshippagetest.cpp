#include "tests/support/desk.h"
#include "tests/support/suite.h"
#include "ui/kit/tableview.h"

#include <QComboBox>
#include <QPlainTextEdit>
#include <QTextBrowser>

namespace tw::test {

class StewardshipPageTest : public QObject {
    Q_OBJECT

private slots:
    void aPatternLeadsToMarkedContent() {
        Desk desk({.workbooks = 100, .listLag = {}});
        desk.openSite();
        desk.trigger("go:sensitive");
        desk.chooseRow("exposure", "kind", "workbook");
        desk.see("› Contact");
        desk.settle();
        desk.picture("sensitive");
        QVERIFY(desk.find<TableView>("exposedTo")->model()->rowCount() > 0);

        desk.click("editClasses");
        desk.click("addClass");
        desk.type("className", "births");
        desk.find<QPlainTextEdit>("patterns")->setPlainText("*_birth\n!other.*");
        desk.see("“*_birth” matches 1 column. “!other.*” excepts 0 columns.");
        desk.picture("sensitive-classes");
        desk.click("main");
        auto* classes = desk.find<QComboBox>("sensitiveClass");
        Desk::waitFor("the new class", [&] { return classes->findText("births") > 0; });
        QVERIFY(classes->findText("personal") > 0);
        classes->setCurrentText("births");
        desk.chooseRow("exposure", "kind", "datasource");
        const TableView* rows = desk.find<TableView>("exposure");
        const QString source = rows->cell(rows->currentIndex(), "id").toString();
        desk.click("markClass");
        desk.click("main");
        desk.find("steps");
        desk.settle();
        desk.picture("sensitive-plan");
        desk.click("main");
        desk.waitForDialogs();
        desk.rig.sync({"labels"});
        QCOMPARE(desk.rig.sql("SELECT item_kind FROM labels WHERE value = 'sensitive_data' ORDER BY 1"),
                 (QStringList{"column", "datasource"}));
        QVERIFY(desk.rig.truth("datasources", source).tags.contains("sensitive"));
    }

    void aColumnIsDescribedAndTheDictionaryShowsIt() {
        Desk desk;
        desk.openSite();
        desk.trigger("go:descriptions");
        desk.chooseRow("descriptions", "name", "quantity");
        desk.trigger("describe");
        desk.type("description", "Pieces sold");
        desk.click("main");
        desk.click("main");
        desk.waitForDialogs();
        desk.trigger("go:dictionary");
        desk.chooseRow("dictionary", "description", "Pieces sold");
    }

    void variantsStandSideBySideAndADuplicateLeadsToItsReplacement() {
        Desk desk({.workbooks = 100, .listLag = {}});
        desk.openSite();
        desk.trigger("go:definitions");
        desk.chooseRow("definitions", "name", "Revenue");
        const QString variants = desk.find<QTextBrowser>("variants")->toPlainText();
        VERIFY_HOLDS(variants, "SUM([Amount])");
        VERIFY_HOLDS(variants, "SUM([Amount] * (1 - [Discount]))");
        desk.picture("definitions");
        desk.trigger("go:duplicates");
        desk.chooseRow("duplicates", "keep", "false");
        desk.picture("duplicates");
        desk.click("replaceDuplicate");
        QVERIFY(!desk.find<QLineEdit>("replacement")->text().isEmpty());
        desk.find("survey");
    }

    void aFieldLinksToWhatItUses() {
        Desk desk;
        desk.openSite();
        desk.rig.sync({"datasources"});
        desk.workbench().navigator().go(
            {"item",
             "inside",
             {Kind::Datasource,
              desk.rig.sql("SELECT id FROM datasources WHERE is_certified AND name NOT LIKE '%Content'").first()}});
        desk.chooseRow("partRows", "caption", "Margin");
        auto* details = desk.find<QTextBrowser>("fieldDetails");
        desk.settle();
        desk.picture("inside-field");
        QTextCursor link = details->document()->find("Profit", details->document()->find("Uses:"));
        emit details->anchorClicked(link.charFormat().anchorHref());
        const TableView* rows = desk.find<TableView>("partRows");
        QCOMPARE(rows->cell(rows->currentIndex(), "caption"), "Profit");
        VERIFY_HOLDS(details->toPlainText(), "Used by: Margin");
    }
};

TABWARDEN_SUITE(StewardshipPageTest)

} // namespace tw::test

#include "stewardshippagetest.moc"
