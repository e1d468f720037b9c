#include "tests/support/desk.h"
#include "tests/support/suite.h"
#include "ui/kit/banner.h"
#include "ui/kit/tableview.h"
#include "ui/plans/steptree.h"
#include "ui/tables/recordview.h"

#include <QApplication>
#include <QDialog>
#include <QScreen>
#include <QStatusBar>
#include <QTabBar>
#include <QTreeView>

namespace tw::test {
namespace {

/// The colour of each line in front that holds the text.
QStringList bannersWith(const Desk& desk, const QString& text) {
    QStringList kinds;
    for (const Banner* line : desk.front()->findChildren<Banner*>()) {
        if (line->isVisible() && line->text().contains(text)) {
            kinds << line->property("kind").toString();
        }
    }
    return kinds;
}

} // namespace

class PlanWindowTest : public QObject {
    Q_OBJECT

private slots:
    void formPreviewAndResultAreOneWindowThatStaysOnTheScreen() {
        Desk desk({.workbooks = 12});
        desk.openSite();
        desk.selectAll("workbooks");
        desk.trigger("describe");
        desk.type("description", "Checked.");
        QWidget* form = desk.front();
        const QRect screen = form->screen()->availableGeometry();
        form->move(screen.bottomRight() - QPoint(100, 100));
        desk.click("main");
        desk.see("12 steps.");
        QCOMPARE(desk.front(), form);
        QTRY_VERIFY(form->frameGeometry().bottom() <= screen.bottom());
        VERIFY_HOLDS(form->windowTitle(), " and 10 more");

        desk.press("Back");
        QCOMPARE(desk.find<QLineEdit>("description")->text(), "Checked.");
        desk.rig.server.setMishaps({refusing("^PUT .*/workbooks/", 403004, 1)});
        desk.click("main");
        desk.press("Apply 12 steps");
        desk.see("11 steps were done.");
        QCOMPARE(desk.find<QTreeView>("steps")->model()->index(0, 0).data(), "Failed (1)");
        desk.press("Resume");
        desk.press("Apply 1 step");
        QCOMPARE(desk.front(), form);
        desk.waitForDialogs();
    }

    void aLeaversWarningsAreOneLineAndLostSignInsAreNotGoodNews() {
        Desk desk;
        desk.rig.server.edit([](Content& content) {
            int number = 0;
            for (Item& source : content["datasources"].edit()) {
                if (source.connections.isEmpty()) {
                    continue;
                }
                source.fields["owner/id"] = content["users"].items().last().id();
                source.connections[0].fields.insert(
                    {{"embedPassword", "true"},
                     {"serverAddress", QString("db%1.example").arg(++number)},
                     {"authenticationType", number == 1 ? "oauth" : "username-password"}});
            }
        });
        desk.openSite();
        desk.selectAll("datasources");
        desk.trigger("owner");
        desk.pick("target", "Site Administrator");
        desk.click("main");
        desk.see("embedded credentials");
        QCOMPARE(bannersWith(desk, "embedded credentials"), QStringList{"bad"});
        QCOMPARE(bannersWith(desk, "password"), QStringList{"warning"});
        desk.picture("leaver");
        desk.click("main");
        desk.see("lose an embedded OAuth sign-in");
        desk.picture("leaver-result");
        QCOMPARE(bannersWith(desk, "OAuth") + bannersWith(desk, "Tableau dropped"),
                 QStringList({"warning", "warning"}));
        QCOMPARE(desk.window->statusBar()->currentMessage(), QString());
        desk.press("Enter the passwords");
        desk.see("This plan needs the password of");
    }

    void copiedPermissionsFillEveryTabAndArePreviewedAsATable() {
        Desk desk;
        desk.openSite();
        desk.choose("projects", "Sales");
        desk.trigger("editRules");
        desk.pick("original", "Finance");
        desk.see("copied into every tab");
        const auto* tabs = desk.find<QTabBar>("scopes");
        QVERIFY(!tabs->tabIcon(0).isNull() && !tabs->tabIcon(1).isNull());
        QTRY_COMPARE(desk.find<QLineEdit>("original")->text(), QString());
        desk.click("main");
        const auto* rules = desk.find<TableView>("ruleChange");
        QVERIFY(rules->model()->rowCount() > 1);
        desk.picture("rules-preview");
        QCOMPARE(bannersWith(desk, "gain access"), QStringList{"warning"});
    }

    void theEditorCopiesTheRulesThatTableauHasNow() {
        Desk desk;
        desk.openSite();
        desk.rig.sync({"projects", "users"});
        const QString sales = desk.rig.named("projects", "Sales").id();
        const QString finance = desk.rig.named("projects", "Finance").id();
        const QStringList users = idsOf(desk.rig.all("users"));
        desk.rig.server.edit([&](Content& content) {
            content["projects"].find(sales)->rules["own/users/" + users[3] + "/Read"] = "Allow";
            content["projects"].find(finance)->rules["own/users/" + users[4] + "/Read"] = "Deny";
        });
        desk.choose("projects", "Sales");
        desk.trigger("editRules");
        desk.pick("original", "Finance");
        desk.see("copied into every tab");
        desk.click("main");
        desk.find<TableView>("ruleChange");
        desk.click("main");
        desk.waitForDialogs();
        const auto rules = desk.rig.truth("projects", sales).rules;
        QCOMPARE(rules.value("own/users/" + users[3] + "/Read"), QString());
        QCOMPARE(rules.value("own/users/" + users[4] + "/Read"), "Deny");
    }

    void gainingTheMeansToSetPermissionsIsGrave() {
        QVERIFY(AccessChange({.gained = {{"View"}, {"Set Permissions"}}}).grantsMuch());
        QVERIFY(!AccessChange({.gained = {{"View"}}, .lost = {{"Delete"}}}).grantsMuch());
    }

    void theLatestPlanIsSelectedAndOnlySelectedStepsAreUndone() {
        Desk desk({.workbooks = 3});
        desk.openSite();
        desk.selectAll("workbooks");
        desk.trigger("describe");
        desk.type("description", "Checked.");
        desk.click("main");
        desk.press("Apply");
        desk.waitForDialogs();
        desk.trigger("go:history");
        const auto* plans = desk.find<TableView>("plans");
        QTRY_COMPARE(plans->selectedRowNumbers(), QList<int>{0});

        desk.selectAll("workbooks");
        desk.find<RecordView>("records")->selectRow(0);
        const Record book = desk.find<RecordView>("records")->onlySelected();
        desk.trigger("archive");
        desk.pick("target", "Archive");
        desk.click("main");
        desk.press("Apply 2 steps");
        desk.waitForDialogs();
        desk.trigger("go:history");
        QTRY_COMPARE(plans->model()->rowCount(), 2);
        QCOMPARE(plans->selectedRowNumbers(), QList<int>{0});

        // Both steps are about one workbook: the tag, and then the move.
        auto* steps = desk.window->findChild<StepTree*>();
        QTRY_COMPARE(steps->steps().plan().steps.size(), 2);
        steps->select({1});
        desk.trigger("undoItems");
        desk.click("main");
        desk.waitForDialogs();
        const Item after = desk.rig.truth("workbooks", book.id());
        QCOMPARE(after["project/id"], book[field::projectId]);
        QVERIFY(after.tags.contains("archived"));
    }

    void pastedAddressesMakeOneUserEach() {
        Desk desk({.workbooks = 3});
        desk.openSite();
        desk.trigger("addUser");
        desk.type("name", "Lee, Ann");
        desk.click("main");
        desk.see("is not an email address");
        desk.press("Back");
        desk.type("name", "\"Lee, Ann\" <ann@new.example>; bob@new.example, ANN@new.example cy@new.example");
        desk.click("main");
        desk.press("Apply 3 steps");
        desk.waitForDialogs();
        desk.rig.sync({"users"});
        QCOMPARE(desk.rig.sql("SELECT name FROM users WHERE name LIKE '%new.example%' ORDER BY 1"),
                 QStringList({"ann@new.example", "bob@new.example", "cy@new.example"}));
    }

    void adviceForTheCommandLineIsLeftOut() {
        QCOMPARE(forTheWindow("Held back. On the command line, add --allow lost-views, or `a.b`. It is safe."),
                 "Held back. It is safe.");
    }

    void aSmallPreviewFitsItsWindowAndADeletionKeepsTheListInPlace() {
        Desk desk({.workbooks = 80, .listLag = {}});
        desk.openSite();
        desk.selectAll("workbooks");
        auto* list = desk.find<RecordView>("records");
        list->selectRow(0);
        desk.settle();
        desk.trigger("describe");
        desk.type("description", "Checked.");
        desk.click("main");
        const QWidget* back = desk.find("planReason");
        QTRY_VERIFY(back->mapTo(desk.front(), back->rect().topRight()).x() < desk.front()->width());
        desk.click("main");
        desk.waitForDialogs();

        const QString name = list->onlySelected().name();
        desk.trigger("delete");
        desk.type("typedName", name);
        desk.click("main");
        desk.waitForDialogs();
        QTRY_COMPARE(list->model()->rowCount(), 79);
        desk.settle();
        QCOMPARE(list->rowAt(0), 0);
    }
};

TABWARDEN_SUITE(PlanWindowTest)

} // namespace tw::test

#include "planwindowtest.moc"
