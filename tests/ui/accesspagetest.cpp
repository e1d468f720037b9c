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
        desk.see("The rules of this project");
        QTRY_VERIFY_WITH_TIMEOUT(grid->model()->rowCount() > 0, 30'000);
        grid->setCurrentIndex(grid->model()->index(0, int(grid->rows().table().keys.indexOf("View"))));
        desk.see("Allowed: ");
        const int rows = grid->model()->rowCount();

        desk.click("editRules");
        desk.pick("grantee", "All Users");
        desk.find<QComboBox>("mode:Read")->setCurrentText("Allowed");
        desk.click("main");
        desk.see("people gain access: View.");
        desk.click("main");
        desk.waitForDialogs();
        QTRY_VERIFY(grid->model()->rowCount() > rows);

        desk.openTab("accessTabs", "Two users");
        desk.pick("compare0", "Site Administrator");
        desk.pick("compare1", "Amara");
        desk.see("Only Site Administrator: ");
        desk.openTab("accessTabs", "By table or column");
        desk.pick("data0", "sales.transactions");
        desk.see("can see data from here");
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
