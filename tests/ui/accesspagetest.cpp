#include "tests/support/desk.h"
#include "tests/support/suite.h"
#include "ui/kit/tableview.h"

#include <QComboBox>
#include <QPlainTextEdit>
#include <QTreeView>

namespace tw::test {

class AccessPageTest : public QObject {
    Q_OBJECT

private slots:
    void explainsACellAndPreviewsARule() {
        Desk desk;
        desk.openSite();
        desk.trigger("go:access");
        desk.pick("accessItem", "Sales/Sandbox");
        auto* grid = desk.find<TableView>("grid");
        desk.see("the permissions of this project");
        QTRY_VERIFY_WITH_TIMEOUT(grid->model()->rowCount() > 0, 30'000);
        grid->setCurrentIndex(grid->model()->index(0, int(grid->rows().table().columns.indexOf("View"))));
        desk.see("Allowed: ");
        const int rows = grid->model()->rowCount();

        desk.click("editRules");
        desk.pick("grantee", "All Users");
        auto* rules = desk.find<QTableView>("rules");
        QTest::mouseClick(rules->viewport(), Qt::LeftButton, {}, rules->visualRect(rules->currentIndex()).center());
        desk.see("people would gain access.");
        desk.openTab("scopes", "Workbooks");
        desk.see("Nobody's access changes here.");
        desk.sync();
        desk.openTab("scopes", "Project");
        desk.see("people would gain access.");
        desk.click("main");
        desk.see("people gain access: View.");
        desk.click("main");
        desk.waitForDialogs();
        QTRY_VERIFY(grid->model()->rowCount() > rows);

        auto* capability = desk.find<QComboBox>("capability");
        capability->setCurrentText("Publish");
        emit capability->activated(capability->currentIndex());
        QTRY_VERIFY(grid->model()->rowCount() > 0 && grid->model()->rowCount() < rows);
        QCOMPARE(grid->rows().table().columns.indexOf("View"), -1);
        desk.click("inside");
        desk.see("can reach something in or below it");
        desk.trigger("go:access_changes");
        desk.see("people gained access.");
        desk.trigger("go:access_compare");
        desk.pick("compare0", "Site Administrator");
        desk.pick("compare1", "Amara");
        desk.see("only to Site Administrator: ");
        desk.trigger("go:access_data");
        desk.pick("data0", "sales.transactions");
        desk.see("can see this data");
    }

    void doesAReviewFromStartToEvidence() {
        Desk desk;
        desk.openSite();
        desk.trigger("go:reviews");
        desk.click("startReview");
        desk.type("name", "First quarter");
        desk.pick("project", "Sales");
        desk.click("main");
        desk.waitForDialogs();
        desk.see("0 of ");

        desk.click("sendReview");
        desk.see("Subject: Access review: First quarter");
        desk.type("folder", desk.rig.folder.filePath("drafts"));
        desk.click("main");
        desk.see(" saved.");
        const QDir drafts(desk.rig.folder.filePath("drafts"));
        QFile draft(drafts.filePath(drafts.entryList({"*.eml"}).value(0)));
        QVERIFY(draft.open(QIODevice::ReadOnly));
        QVERIFY(draft.readAll().contains("spreadsheetml.sheet"));
        desk.press("Close");

        auto* grantees = desk.find<TableView>("grantees");
        desk.type("reviewer", "The auditor");
        grantees->selectAll();
        desk.click("keepAll");
        desk.press("Keep them all");
        QTRY_COMPARE(desk.find<TableView>("reviews")->cell(0, "undecided"), 0);
        grantees->selectRow(0);
        desk.settle();
        desk.picture("review");

        const QString group = grantees->cell(0, "id").toString();
        const qsizetype members = desk.rig.truth("groups", group).members.size();
        desk.openTab("reviewTabs", "Who they are");
        desk.see(" today.");
        desk.find<TableView>("people")->selectRow(0);
        desk.click("removeFromGroup");
        desk.click("main");
        desk.waitForDialogs();
        QCOMPARE(desk.rig.truth("groups", group).members.size(), members - 1);

        desk.openTab("reviewTabs", "What they are allowed");
        desk.click("showRepeats");
        desk.settle();
        auto* lines = desk.find<TableView>("lines");
        lines->selectRow(0);
        const int row = lines->selectedRowNumbers().first();
        const QString id = lines->cell(row, "id").toString();
        const QString path = lines->cell(row, "kind").toString() + 's';
        const qsizetype before = desk.rig.truth(path, id).rules.size();
        const qsizetype revoked = lines->cell(row, "capabilities").toStringList().size();
        desk.click("revoke");
        desk.see("1 to revoke.");

        const QDir evidence(desk.rig.folder.filePath("evidence"));
        desk.click("closeReview");
        desk.type("folder", evidence.path());
        desk.click("main");
        desk.see("Signed off by: this field must be filled in");
        desk.type("signedOffBy", "The controller");
        desk.click("main");
        desk.see("Close the review");
        desk.press("Apply");
        desk.waitForDialogs();
        QTRY_COMPARE_WITH_TIMEOUT(desk.find<TableView>("reviews")->cell(0, "state"), "closed", 30'000);
        QCOMPARE(desk.rig.truth(path, id).rules.size(), before - revoked);
        QVERIFY(evidence.exists("SHA256SUMS"));
        QFile page(evidence.filePath(evidence.entryList({"*.html"}).value(0)));
        QVERIFY(page.open(QIODevice::ReadOnly));
        const QString text = QString::fromUtf8(page.readAll());
        VERIFY_HOLDS(text, "The auditor");
        VERIFY_HOLDS(text, "The controller");
        VERIFY_HOLDS(text, "Remove from the group");
    }

    void changesPeopleWithAStepLeftOut() {
        Desk desk;
        desk.openSite();
        desk.trigger("go:people");
        const QStringList users = desk.column("records", "id");
        desk.find<RecordView>("records")->selectAll();
        desk.trigger("newGroup");
        desk.type("name", "Auditors");
        desk.click("main");
        QAbstractItemModel* steps = desk.find<QTreeView>("steps")->model();
        steps->setData(steps->index(0, 0, steps->index(1, 0)), Qt::Unchecked, Qt::CheckStateRole);
        desk.see(QString("%1 steps").arg(users.size()));
        desk.click("main");
        desk.waitForDialogs();
        desk.rig.server.edit([&](Content& content) {
            QCOMPARE(content["groups"].items().last().members.size(), users.size() - 1);
            QVERIFY(!content["groups"].items().last().members.contains(users.first()));
        });
    }
};

TABWARDEN_SUITE(AccessPageTest)

} // namespace tw::test

#include "accesspagetest.moc"
