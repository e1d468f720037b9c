#include "services/domain/timing.h"
#include "tests/support/desk.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"
#include "ui/features/jobs/scheduleeditor.h"
#include "ui/kit/tableview.h"

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QMenu>
#include <QPlainTextEdit>
#include <QSpinBox>
#include <QTextBrowser>

namespace tw::test {

class UpkeepPageTest : public QObject {
    Q_OBJECT

private slots:
    void theExpiredPasswordIsMendedFromItsLogin() {
        Desk desk({.workbooks = 60, .listLag = {}, .jobTime = {}});
        desk.openSite();
        desk.trigger("go:credentials");
        desk.settle();
        desk.find<TableView>("report")->selectRow(0);
        desk.see("svc_supplychain on");
        desk.click("loginPassword");
        QCOMPARE(desk.front()->focusWidget(), desk.find("password"));
        desk.type("password", "typo");
        desk.click("main");
        desk.click("main");
        desk.see("Login failed");
        desk.see("now holds it.");
        desk.picture("wrong-password");
        QCOMPARE(desk.rig.requests("^PUT .*/connections/").size(), 1);
        const QAbstractItemModel* steps = desk.find<QTreeView>("steps")->model();
        QCOMPARE(steps->index(0, 0).data(), "Failed (2)");
        QVERIFY(steps->index(1, 0).data().toString().startsWith("Not sent"));

        desk.press("Try another password");
        desk.type("password", "the right one");
        desk.click("main");
        desk.click("main");
        desk.press("Run again");
        desk.click("main");
        desk.waitForDialogs();
        QVERIFY(desk.rig.requests("^POST .*/refresh").size() > 1);
    }

    void aPasswordChangeWaitsForAllConnectionsAndKeepsWhatWasUnticked() {
        Desk desk({.workbooks = 12, .listLag = {}, .jobTime = {}});
        QStringList sources;
        desk.rig.server.edit([&](Content& content) {
            for (int count = 0; count < 60; ++count) {
                Item source = content["datasources"].items().last();
                source.fields.insert({{"id", demo::newLuid()}, {"name", QString("Ledger %1").arg(count + 10)}});
                source.connections = {{.fields = {{"id", demo::newLuid()},
                                                  {"type", "postgres"},
                                                  {"serverAddress", count < 2 ? "a.example" : "b.example"},
                                                  {"userName", "svc"},
                                                  {"embedPassword", "true"}}}};
                sources << content["datasources"].add(source).id();
            }
        });
        desk.rig.connection.parallel = 1;
        desk.openSite();
        desk.rig.server.edit([&](Content& content) {
            content["datasources"].find(sources.last())->connections[0].fields["serverAddress"] = "a.example";
        });
        desk.rig.server.setMishaps({{.match = "^GET .*/connections", .kind = Mishap::Kind::Hang}});
        desk.trigger("changePassword");
        desk.type("host", "a.example");
        desk.type("password", "the right one");
        desk.find<QCheckBox>("noTrial")->setChecked(true);
        desk.click("main");
        desk.see("2 steps.");
        desk.see("You can apply this plan once");
        desk.picture("provisional-preview");
        desk.choose("steps", "Ledger 10");
        desk.click("untickSelected");
        desk.see("1 step.");
        QVERIFY(std::ranges::none_of(desk.front()->findChildren<QPushButton*>("main"),
                                     [](const QPushButton* each) { return each->isVisible() && each->isEnabled(); }));

        desk.rig.server.setMishaps({});
        desk.see("It has new steps for “Ledger 69”.");
        desk.see("1 step.");
        desk.choose("steps", "Ledger 69");
        desk.choose("steps", "Ledger 11", Qt::ControlModifier);
        desk.picture("final-preview");
        desk.click("tickSelected");
        desk.see("2 steps.");
        desk.rig.requests();
        desk.click("main");
        desk.waitForDialogs();
        const QString written = desk.rig.requests("^PUT .*/connections/").join(' ');
        QVERIFY(!written.contains(sources[0]) && written.contains(sources[1]) && written.contains(sources.last()));
    }

    void offboardingAsksForThePasswordsThatItDrops() {
        Desk desk;
        QString source;
        QString owner;
        QString successor;
        desk.rig.server.edit([&](Content& content) {
            Item& item = content["datasources"].edit().last();
            item.connections[0].fields.insert({{"embedPassword", "true"}, {"serverAddress", "a.example"}});
            item.fields["hasExtracts"] = "true";
            source = item.id();
            successor = content.adminId;
            owner = content["users"].find(item["owner/id"])->name();
        });
        desk.openSite();
        desk.trigger("go:people");
        desk.choose("records", owner);
        desk.trigger("offboard");
        desk.pick("successor", "Site Administrator");
        desk.click("main");
        const QList<QAction*> accounts = desk.find<QPushButton>("enterPassword")->menu()->actions();
        (*std::ranges::find_if(accounts, [](const QAction* each) {
            return each->text().contains("on a.example");
        }))->trigger();
        desk.type("password", "the right one");
        desk.click("main");
        desk.click("main");
        Desk::waitFor("the new owner", [&] { return desk.rig.truth("datasources", source)["owner/id"] == successor; });
        desk.settle();
        QCOMPARE(desk.rig.truth("datasources", source).connections[0]["embedPassword"], "true");
        desk.press("Test the password");
        desk.click("main");
        desk.waitForDialogs();
        QCOMPARE(desk.rig.requests("^POST .*/refresh").size(), 1);
    }

    void aTaskIsMovedOffThePeak() {
        Desk desk;
        desk.openSite();
        desk.trigger("go:tasks");
        desk.choose("records", desk.column("records", "name").first());
        desk.trigger("reschedule");
        desk.find<QComboBox>("frequency")->setCurrentText("Weekly");
        desk.click("Sunday");
        desk.find<QComboBox>("hour")->setCurrentText("03");
        desk.see("on Sunday at 03:");
        desk.click("main");
        desk.click("main");
        desk.waitForDialogs();
        desk.rig.sync({"extract_refresh_tasks"});
        QCOMPARE(desk.rig.sql("SELECT week_days FROM extract_refresh_tasks WHERE start_time LIKE '03:%'"),
                 QStringList{R"(["Sunday"])"});
    }

    void theEditorBuildsNothingThatCloudWouldRefuse() {
        QVERIFY(holds(30, [] {
            const ScheduleEditor editor({});
            for (int turn = 0; turn < 30; ++turn) {
                QComboBox* box = oneOf(editor.findChildren<QComboBox*>());
                box->setCurrentIndex(below(box->count()));
                oneOf(editor.findChildren<QCheckBox*>())->click();
                RC_ASSERT(parseTiming(editor.words()).isKnown());
            }
        }));
    }

    void pricesGiveASavingAndAreRemembered() {
        Desk desk;
        desk.openSite();
        desk.trigger("go:licences");
        desk.type("priceViewer", "15,00");
        desk.see("freeing them saves");
        desk.restart();
        desk.trigger("go:licences");
        QCOMPARE(desk.find<QLineEdit>("priceViewer")->text(), "15.00");
    }

    void aUserIsAddedWithGroups() {
        Desk desk;
        desk.openSite();
        desk.trigger("addUser");
        desk.type("name", "new@larkspur.example");
        for (const char* group : {"Leadership", "Marketing"}) {
            desk.pick("groups", group);
            desk.settle();
        }
        desk.click("main");
        desk.see("3 steps");
        desk.click("main");
        desk.waitForDialogs();
        QCOMPARE(desk.rig.requests("^POST .*/groups/.*/users").size(), 2);
    }

    void anIdleSeatIsAskedAboutFreedAndCounted() {
        Desk desk;
        desk.openSite();
        desk.trigger("go:licences");
        desk.chooseRow("seatHolders", "reason", "Inactive");
        desk.settle();
        desk.trigger("tellUsers");
        QCOMPARE(desk.find<QComboBox>("template")->currentText(), "Still need your licence?");
        desk.see("1 person to email");
        VERIFY_HOLDS(desk.find<QTextBrowser>("mail")->toPlainText(), "last signed in on");
        desk.click("cancel");
        desk.waitForDialogs();
        desk.click("reclaimStartButton");
        desk.find<QSpinBox>("wait")->setValue(0);
        desk.find<QLineEdit>("folder")->setText(desk.rig.folder.filePath("drafts"));
        desk.picture("warn-form");
        desk.click("main");
        desk.click("main");
        desk.waitForDialogs();
        desk.trigger("go:warned");
        desk.see("1 due");
        desk.click("reclaimFinishButton");
        desk.click("main");
        desk.waitForDialogs();
        desk.see("1 reclaimed");
        desk.picture("warned");
        desk.trigger("go:licences");
        desk.find<QComboBox>("seatList")->setCurrentIndex(1);
        desk.see("1 seat freed");

        desk.trigger("go:warned");
        desk.chooseRow("warned", "state", "reclaimed");
        desk.click("giveBack");
        desk.click("main");
        desk.waitForDialogs();
        desk.see("1 returned");
    }

    void aNewTeamIsSetUpInOnePlan() {
        Desk desk;
        desk.openSite();
        desk.trigger("copyProject");
        desk.pick("pattern", "Sales");
        desk.type("name", "Partners");

        desk.settle();
        QString row;
        for (const QCheckBox* box : desk.front()->findChildren<QCheckBox*>(QRegularExpression("^replace"))) {
            row = box->isChecked() ? box->objectName().mid(7) : row;
        }
        const QString group = desk.find<QLineEdit>("newGroup" + row)->text();
        QVERIFY(group.startsWith("Partners"));
        QStringList people;
        desk.rig.server.edit([&people](Content& content) {
            people = {content["users"].items()[3].name(), content["users"].items()[4].name()};
        });
        QGuiApplication::clipboard()->setText(people.join('\n'));
        desk.find<QLineEdit>("members" + row)->paste();
        desk.settle();
        desk.picture("new-team");
        desk.click("main");
        desk.see("gain");
        desk.picture("new-team-preview");
        desk.click("main");
        desk.waitForDialogs();
        desk.rig.sync();
        QCOMPARE(desk.rig.truth("groups", desk.rig.named("groups", group).id()).members.size(), 2);

        desk.trigger("go:project_compare");
        desk.pick("pattern", "Sales");
        desk.pick("other", "Partners");
        desk.see("0 differences");
        desk.type("pairs", "All Users=Nobody");
        QTest::keyClick(desk.find("pairs"), Qt::Key_Return);
        desk.see("There is no group named “Nobody”");

        desk.trigger("pasteUsers");
        desk.find<QPlainTextEdit>("list")->setPlainText(people.join(", "));
        desk.click("main");
        desk.waitForDialogs();
        desk.see("2 users");
    }

    void whatNobodyOpensIsRescheduledAndStoppedFromRefreshUse() {
        Desk desk({.workbooks = 200, .listLag = {}});
        desk.openSite();
        desk.trigger("go:refresh_use");
        desk.settle();
        desk.find<TableView>("unopened")->selectRow(0);
        const QString name = desk.find<TableView>("unopened")->cell(0, "name").toString();
        desk.click("rescheduleItems");
        desk.see("Change the schedule of “" + name);
        desk.click("cancel");
        desk.waitForDialogs();
        desk.click("stopRefreshing");
        desk.type("typedName", name);
        desk.click("main");
        desk.waitForDialogs();
        QCOMPARE(desk.rig.requests("^DELETE .*/extractRefreshes/").size(), 1);

        auto* outdated = desk.find<TableView>("outdated");
        outdated->selectAll();
        desk.click("scheduleItems");
        desk.click("main");
        desk.see(QString("%1 steps").arg(outdated->model()->rowCount()));
        QVERIFY(desk.front()->minimumWidth() > 700);
    }

    void totalsAreComparedWithTheMonthThatIsChosen() {
        Desk desk;
        desk.openSite();
        desk.workbench().site().cache().database().script(
            "INSERT INTO months VALUES ('2020-01', '2020-01-31T06:00:00Z'), ('2020-02', '2020-02-29T06:00:00Z')");
        desk.trigger("go:totals");
        desk.see("On 2020-02-29");
        QTest::keyClick(desk.find<QComboBox>("month"), Qt::Key_Down);
        desk.see("On 2020-01-31");
        desk.find<QComboBox>("totalsBy")->setCurrentIndex(1);
        QTRY_COMPARE(desk.find<TableView>("totals")->cell(0, "kind"), "user");
    }
};

TABWARDEN_SUITE(UpkeepPageTest)

} // namespace tw::test

#include "upkeeppagetest.moc"
