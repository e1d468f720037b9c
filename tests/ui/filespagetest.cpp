#include "app/demo/documents.h"
#include "tests/support/desk.h"
#include "ui/kit/tableview.h"
#include "ui/plans/operationform.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDropEvent>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTextEdit>

namespace tw::test {

class FilesPageTest : public QObject {
    Q_OBJECT

private:
    static void drop(Desk& desk, const QStringList& paths) {
        QMimeData data;
        QList<QUrl> urls;
        std::ranges::transform(paths, std::back_inserter(urls), QUrl::fromLocalFile);
        data.setUrls(urls);
        QDragEnterEvent enter(QPoint(5, 5), Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(desk.window.get(), &enter);
        QDropEvent event({5, 5}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(desk.window.get(), &event);
    }

private slots:
    void filesAreReadAndComparedWithNoSite() {
        Desk desk;
        const QByteArray sample = readFile(SOURCE_DIR "/tests/fuzz/seeds/workbook-whole.txt");
        const QStringList paths{desk.rig.folder.filePath("a.twb"), desk.rig.folder.filePath("b.twb")};
        writeFile(paths[0], sample);
        writeFile(paths[1], QByteArray(sample).replace("2 * ", "3 * "));
        drop(desk, paths.first(1));
        desk.see("8 fields (2 unused)");
        desk.chooseRow("partRows", "caption", "Double");
        VERIFY_HOLDS(desk.find<QTextEdit>("fieldDetails")->toPlainText(), "2 * [Amount]");
        desk.picture("inside");
        desk.click("main");
        desk.waitForDialogs();
        drop(desk, paths);
        QTRY_VERIFY(desk.find<QTextEdit>("after")->toPlainText().startsWith("3 * "));
        desk.click("main");
        desk.waitForDialogs();
        writeFile(paths[0], sample.left(200));
        drop(desk, paths.first(1));
        desk.see("a.twb cannot be read");
        QCOMPARE(desk.rig.requests(), QStringList());
    }

    void eachHarmOfAnOverwriteHasItsOwnTickAndAPasswordAvertsOne() {
        Desk desk({.workbooks = 100, .listLag = {}, .jobTime = Milliseconds(10)});
        Item source;
        desk.rig.server.edit([&source](Content& content) {
            Item& old =
                *content["datasources"].find(content["datasources"].find(demo::addSuccessorSource(content))->reads);
            old.connections[0].fields["embedPassword"] = "true";
            source = old;
        });
        desk.openSite();
        const QString file = desk.rig.folder.filePath(source.name() + ".tds");
        writeFile(file, source.revisions.last().replace("[Channel]", "[Outlet]"));
        OpenSite& site = desk.workbench().site();
        openDroppedFile(site, desk.window.get(), file,
                        findRecord(site.cache().database(), {Kind::Project, source["project/id"]}));
        desk.find<QCheckBox>("overwrite")->setChecked(true);
        desk.rig.requests();
        desk.press("Command line");
        desk.click("cancel");
        QCOMPARE(desk.rig.requests("/datasources"), QStringList());
        desk.click("main");
        desk.find("allow-lost-password");
        desk.picture("harms");
        desk.find<QCheckBox>("allow-missing-fields")->click();
        desk.settle();
        QVERIFY(!desk.front()->findChildren<QWidget*>("main").last()->isEnabled());
        desk.press("Enter password");
        desk.type("password", "long enough");
        desk.click("main");
        desk.settle();
        desk.picture("harms-accepted");
        desk.click("main");
        desk.waitForDialogs();
        const Item after = desk.rig.truth("datasources", source.id());
        VERIFY_HOLDS(after.revisions.last(), "[Outlet]");
        QCOMPARE(after.connections[0]["embedPassword"], "true");
    }

    void workbooksLeaveADeprecatedSourceAndItGoesBackARevision() {
        Desk desk({.workbooks = 100, .listLag = {}, .jobTime = Milliseconds(10)});
        desk.openSite();
        Database& database = desk.workbench().site().cache().database();
        const Record old = findRecord(
            database, {Kind::Datasource,
                       database.value("SELECT item_id FROM labels_rows WHERE value = 'deprecated'").toString()});
        desk.workbench().navigator().go({"lineage", "retire", old.ref()});
        desk.click("moveWorkbooks");
        const QWidget* picker = desk.find("replacement");
        QCOMPARE(desk.front()->focusWidget(), picker);
        desk.pick("replacement", old.name() + " 2");
        desk.see("Ready to move");
        desk.picture("repoint");
        desk.chooseRow("survey", "verdict", "ready");
        const auto* survey = desk.find<TableView>("survey");
        const QString id = survey->cell(survey->currentIndex(), "id").toString();
        desk.press("Replace in 1 workbook");
        desk.see("in place of");
        desk.picture("repoint-preview");
        desk.click("main");
        desk.chooseRow("survey", "verdict", "moved");
        QVERIFY(desk.rig.truth("workbooks", id).reads != old.id());
        desk.click("deprecate");
        VERIFY_HOLDS(desk.find<QLineEdit>("message")->text(), old.name() + " 2");
        desk.click("cancel");
        desk.click("tell");
        desk.see("to email");
        QCOMPARE(desk.find<QComboBox>("template")->currentText(), "A data source is replaced");
        VERIFY_HOLDS(desk.find<QPlainTextEdit>("message")->toPlainText(), " 2” replaces “" + old.name());
        desk.click("cancel");
        desk.find("survey");
        desk.click("cancel");
        desk.waitForDialogs();

        desk.workbench().navigator().reveal({Kind::Workbook, id});
        desk.settle();
        desk.trigger("inside");
        desk.see("1 data source");
        desk.openTab("itemTabs", "Revisions");
        desk.chooseRow("differences", "column", "database");
        desk.click("goBack");
        desk.see("publish revision 2 over it");
        desk.click("main");
        desk.waitForDialogs();
        QCOMPARE(desk.rig.truth("workbooks", id).reads, old.id());
    }
};

TABWARDEN_SUITE(FilesPageTest)

} // namespace tw::test

#include "filespagetest.moc"
