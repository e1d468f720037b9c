#include "services/core/text.h"
#include "services/today/concern.h"
#include "tests/support/colleague.h"
#include "tests/support/desk.h"
#include "ui/kit/tableview.h"

#include <QCheckBox>
#include <QMenu>
#include <QPushButton>

namespace tw::test {
namespace {

/// Null unless a row whose title holds the text is shown.
QWidget* cardWith(const Desk& desk, const QString& text) {
    for (QWidget* card : desk.window->findChildren<QWidget*>("card")) {
        if (card->isVisible() && card->accessibleName().contains(text)) {
            return card;
        }
    }
    return nullptr;
}

void pressOn(const Desk& desk, const QString& text, const QString& step) {
    Desk::waitFor(text + ": " + step, [&] {
        return cardWith(desk, text) != nullptr && cardWith(desk, text)->findChild<QPushButton*>(step) != nullptr;
    });
    cardWith(desk, text)->findChild<QPushButton*>(step)->click();
}

} // namespace

class TodayPageTest : public QObject {
    Q_OBJECT

private slots:
    void theDemoOpensOnItsWeekendAndEachRowLeadsToItsNextStep() {
        Desk desk;
        desk.click("welcomeDemo");
        desk.see("became a Site Administrator");
        desk.waitForSync();
        desk.settle();
        QCOMPARE(desk.workbench().navigator().current().page, "today");
        desk.see(desk.find<QLabel>("count:today")->text() + " things need your attention.");
        desk.picture("today");

        for (const auto& [row, page] : {std::pair("was deleted", "deleted"),
                                        {"has failed 5 times", "failures"},
                                        {"other changes", "changes"},
                                        {"All Users can now view", "item"}}) {
            pressOn(desk, row, "look");
            QCOMPARE(desk.workbench().navigator().current().page, page);
            desk.trigger("go:today");
        }
        for (const auto& [row, step] : {std::pair("became a", "role"),
                                        {"All Users can now view", "editRules"},
                                        {"was unlicensed", "offboard"},
                                        {"has failed 5 times", "refresh"},
                                        {"no longer certified", "tellOwners"}}) {
            pressOn(desk, row, step);
            Desk::waitFor(step, [&desk] { return desk.front() != desk.window.get(); });
            desk.settle();
            desk.front()->close();
            desk.waitForDialogs();
        }
        for (const char* row : {"became a", "All Users can now view", "was unlicensed", "no longer certified"}) {
            pressOn(desk, row, "put-back");
            desk.see("Put back what was changed");
            desk.picture(QString("put-back-") + row[0]);
            desk.press("Apply");
            desk.waitForDialogs();
            Desk::waitFor("the row to go", [&] { return cardWith(desk, row) == nullptr; });
        }
    }

    void rowsAreDismissedAndAnEmptyPageSaysHowFreshItIs() {
        Desk desk({.workbooks = 12, .listLag = {}});
        desk.openSite();
        desk.restart();
        desk.waitForSync();
        desk.see("Nothing needs your attention.");
        desk.see("The oldest permissions were read");
        desk.rig.server.edit([](Content& content) {
            addProject(content, "Scratch");
            addUser(content, "Newcomer", "SiteAdministratorExplorer");
        });
        desk.sync();
        pressOn(desk, "Empty projects: 1 new finding", "look");
        QCOMPARE(desk.workbench().navigator().current().part, "empty-projects");
        desk.trigger("go:sites/today");
        desk.chooseRow("todayOfSites", "severity", "high");
        desk.click("openSite");
        desk.see("Newcomer was added");

        QPushButton* dismissing = cardWith(desk, "Newcomer was added")->findChild<QPushButton*>("dismiss");
        dismissing->menu()->actions().first()->trigger();
        Desk::waitFor("the row to go", [&] { return cardWith(desk, "Newcomer was added") == nullptr; });
        desk.click("dismissAll");
        desk.click("main");
        desk.see("Nothing needs your attention.");
        QTRY_VERIFY(desk.window->findChild<QLabel*>("count:today") == nullptr);
    }

    void aChangeIsPutBackFromTheHistoryWhichCanLeaveOutOurOwn() {
        Desk desk({.workbooks = 12, .listLag = {}});
        desk.openSite();
        Item book;
        desk.rig.server.edit([&book](Content& content) {
            book = content["workbooks"].items().first();
            setFields(content, "workbooks", book.id(), {{"name", "Renamed"}, {"updatedAt", isoNow()}});
            content.remove("workbooks", {content["workbooks"].items().last().id()});
        });
        desk.sync();
        desk.trigger("go:changes");
        QTRY_COMPARE(desk.column("records", "change").size(), 2);
        desk.find<RecordView>("records")->selectRow(int(desk.column("records", "field").indexOf("name")));
        desk.settle();
        desk.picture("changes");
        desk.trigger("putBack");
        desk.press("Apply");
        desk.waitForDialogs();
        QCOMPARE(desk.rig.truth("workbooks", book.id()).name(), book.name());
        desk.sync();
        QTRY_COMPARE(desk.column("records", "change").size(), 3);
        desk.find<QCheckBox>("ownChanges")->setChecked(false);
        QTRY_COMPARE(desk.column("records", "change").size(), 2);
        desk.find<QCheckBox>("relatedChanges")->setChecked(true);
        QTRY_VERIFY(desk.column("records", "kind").contains("view"));
    }

    void eachFollowUpOffersTheStepThatEndsIt() {
        Desk desk({.workbooks = 12, .listLag = {}});
        QString source;
        QString user;
        desk.rig.server.edit([&](Content& content) {
            Item& first = content["datasources"].edit().last();
            first.connections[0].fields["embedPassword"] = "true";
            source = first.id();
            user = addUser(content, "Leaver", "Unlicensed");
        });
        desk.openSite();
        desk.workbench().selection().setItems(nullptr, {{Kind::Datasource, source}});
        desk.settle();
        desk.trigger("owner");
        desk.pick("target", "Site Administrator");
        desk.click("main");
        desk.see("password");
        if (auto* tick = desk.front()->findChild<QCheckBox*>()) {
            tick->setChecked(true);
        }

        desk.press("Apply");
        desk.see("Tableau dropped");
        desk.click("cancel");
        desk.waitForDialogs();
        runToEnd(awaited(desk.workbench().site().cache().write([=](Store& store) {
            leaveFollowUp(store, Leftover::Leaver, {Kind::User, user}, "Leaver");
            store.database().run(
                R"(INSERT INTO notices_rows (notice, user_id, id, kind, subject, deadline, status, seen_at)
                                    VALUES ('n', ?1, ?1, 'user', 'Sign in', date('now', '-2 days'), 'sent', ?2))",
                {user, isoNow()});
        })));
        desk.sync();
        desk.trigger("go:today");
        desk.see("No change has been seen from: Leaver");
        desk.picture("follow-ups");
        for (const auto& [row, step] :
             {std::pair("lost its embedded credentials", "changePassword"), {"could not be removed", "offboard"}}) {
            pressOn(desk, row, step);
            Desk::waitFor(step, [&desk] { return desk.front() != desk.window.get(); });
            desk.front()->close();
            desk.waitForDialogs();
        }
        pressOn(desk, "The deadline", "look");
        QTRY_COMPARE(desk.column("records", "subject"), QStringList{"Sign in"});
    }

    void aPlanThatStoppedIsResumedFromItsRow() {
        Desk desk({.workbooks = 12, .listLag = {}});
        desk.openSite();
        desk.selectAll("workbooks");
        desk.trigger("describe");
        desk.type("description", "Checked.");
        desk.click("main");
        desk.press("Apply 12 steps");
        desk.waitForDialogs();
        // As the journal is after a kill.
        runToEnd(awaited(desk.workbench().site().cache().write(
            [](Store& store) { store.database().run("UPDATE journal_rows SET status = 'unknown' WHERE n = 1"); })));
        desk.sync();
        desk.trigger("go:today");
        pressOn(desk, "A plan stopped", "resume");
        desk.press("Apply");
        desk.waitForDialogs();
        desk.see("Nothing needs your attention.");
    }
};

TABWARDEN_SUITE(TodayPageTest)

} // namespace tw::test

#include "todaypagetest.moc"
