#include "services/retiring/retirement.h"
#include "tests/support/desk.h"
#include "tests/support/mailsink.h"
#include "ui/kit/tableview.h"

#include <QComboBox>
#include <QPlainTextEdit>
#include <QSpinBox>
#include <QTextBrowser>

namespace tw::test {

class RetiringPageTest : public QObject {
    Q_OBJECT

private slots:
    void aWholeRoundFromWarningToPurgeAndBack() {
        NEEDS_POSIX();
        Desk desk;
        desk.openSite();
        desk.trigger("go:retiring");
        desk.see("No retiring campaigns yet");
        desk.trigger("retireStart");
        desk.pick("target", "Archive");
        desk.find<QSpinBox>("wait")->setValue(0);
        desk.find<QLineEdit>("folder")->setText(desk.rig.folder.filePath("drafts"));
        desk.click("main");
        desk.click("main");
        desk.waitForDialogs();
        const QList<Retirement> started = latestRetirements(desk.workbench().site().cache().database());
        QVERIFY(started.size() > 2);
        desk.see(QString("%1 workbooks are due").arg(started.size()));
        QVERIFY(!MailSink::readDrafts(desk.rig.folder.filePath("drafts")).isEmpty());

        const Baseline kept = started[0].start;
        const Record lost = started[1].workbook;
        desk.rig.server.edit(
            [&](Content& content) { content["workbooks"].find(kept.id)->tags.removeAll(retiringTag); });
        desk.trigger("retireFinish");
        desk.click("main");
        desk.click("main");
        desk.waitForDialogs();
        const auto* rounds = desk.find<TableView>("rounds");
        QTRY_COMPARE(rounds->cell(0, "archived").toInt(), started.size() - 1);
        QCOMPARE(rounds->cell(0, "kept").toInt(), 1);

        desk.trigger("retirePurge");
        desk.find<QLineEdit>("after")->setText("0");
        desk.click("main");
        desk.type("typedName", QString("%1 workbooks").arg(started.size() - 1));
        desk.click("main");
        desk.waitForDialogs();
        QVERIFY(desk.rig.truth("workbooks", lost.id()).id().isEmpty());
        QCOMPARE(desk.rig.truth("workbooks", kept.id).name(), kept.name);

        desk.trigger("go:deleted");
        desk.see(QString("%1 backups").arg(started.size() - 1));
        desk.type("filter", lost.id());
        QTRY_COMPARE(desk.find<TableView>("report")->model()->rowCount(), 1);
        desk.find<TableView>("report")->selectRow(0);
        desk.click("restoreItem");
        desk.click("main");
        desk.waitForDialogs();
        desk.rig.sync({"projects", "workbooks"});
        QCOMPARE(desk.rig.all("workbooks", "path", lost[field::path]).size(), 1);
    }

    void theOwnersOfAnAuditAreMailedOnceFromAPreview() {
        NEEDS_POSIX();
        Desk desk;
        const MailSink sink;
        desk.openSite();
        runToEnd(desk.profiles.saveMailServer(desk.workbench().site().profile(), sink.server(), {}));
        desk.trigger("go:audits");
        desk.click("selectAll");
        desk.settle();
        desk.trigger("tellOwners");
        desk.see("people to email");
        desk.find<QPlainTextEdit>("message")->setPlainText("Dear {name}, <b>look</b>.");
        const auto* people = desk.find<TableView>("recipients");
        VERIFY_HOLDS(desk.find<QTextBrowser>("mail")->toPlainText(),
                     "Dear " + people->cell(0, "user_name").toString() + ", <b>look</b>.");
        desk.click("saveTemplate");
        desk.type("name", "Mine");
        desk.click("main");
        desk.click("sendTest");
        desk.see("sent to steward@example.com only");
        const int count = people->model()->rowCount();
        desk.find<QComboBox>("way")->setCurrentIndex(1);
        desk.click("main");
        desk.see("cannot be recalled");
        desk.click("main");
        desk.see(QString("%1 people have been emailed").arg(count));
        QCOMPARE(sink.recipients().size(), count + 1);
        desk.click("cancel");
        desk.waitForDialogs();

        desk.trigger("tellOwners");
        QCOMPARE(desk.find<QComboBox>("template")->currentText(), "Mine");
        desk.see(QString("%1 people have been emailed").arg(count));
        QVERIFY(!desk.front()->findChild<QPushButton*>("main")->isEnabled());
        desk.click("cancel");
        desk.waitForDialogs();
        Database& database = desk.workbench().site().cache().database();
        const Record told =
            findRecord(database, {Kind::Workbook, database.value("SELECT id FROM notices_rows").toString()});
        desk.workbench().navigator().reveal(told.ref());
        QTRY_COMPARE(desk.find<QLabel>("detailsTitle")->text(), told.name());
        desk.trigger("openPage");
        desk.openTab("itemTabs", "History");
        QTRY_COMPARE(desk.column("related", "summary").value(0).section(", ", -1),
                     "sent: Do you still need these in Tableau?");
    }
};

TABWARDEN_SUITE(RetiringPageTest)

} // namespace tw::test

#include "retiringpagetest.moc"
