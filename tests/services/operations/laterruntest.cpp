// Undo and resume, when the site has moved on since the first run.

#include "tests/support/readers.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"

namespace tw::test {

class LaterRunTest : public QObject {
    Q_OBJECT

private slots:
    void undoKeepsAUserWhoHasBeenPromoted() {
        Scene s;
        const auto add = [&s](const QString& name) {
            return s.apply(s.preview("user add", Inputs().setTexts("NAME", {name}).setTexts("--role", {"Viewer"})));
        };
        const Plan promoted = add("promoted@larkspur.example");
        s.change("users", promoted.steps[0].item.id, {{"siteRole", "Creator"}});
        QCOMPARE(outcome(s.undo(promoted.id)), "conflict");
        QCOMPARE(outcome(s.undo(add("untouched@larkspur.example").id)), "done");
    }

    void undoOfALockLeavesWhatWasMovedOutAndRestricted() {
        Scene s;
        const Plan lock = s.apply(
            s.preview("project update", s.with({{"ID", {s.team}}}).setTexts("--permissions", {"LockedToProject"})));
        QCOMPARE(outcome(lock), "done");
        s.server.edit([&s](Content& content) { setFields(content, "workbooks", s.budget, {{"project/id", s.live}}); });
        s.undo(lock.id);
        const Readers readers = readersOnSite(s);
        QVERIFY(!readers[s.budget].contains(s.analyst));
        QVERIFY(readers[s.forecast].contains(s.analyst));
    }

    void undoOfALockRestoresTheRulesAndDefaultsOfVirtualConnections() {
        Scene s;
        QString lake;
        s.server.edit([&](Content& content) {
            content["projects"].find(s.team)->rules["virtualconnections/users/" + s.outsider + "/Read"] = "Allow";
            content["projects"].find(s.q4)->rules["virtualconnections/groups/" + s.analysts + "/Connect"] = "Allow";
            lake = addItem(content, "virtualConnections",
                           {.fields = {{"name", "Lake"}, {"project/id", s.q4}, {"owner/id", s.leaver}},
                            .rules = {{"own/groups/" + s.analysts + "/Read", "Deny"}}});
        });
        const auto own = s.truth("virtualConnections", lake).rules;
        const auto defaults = s.truth("projects", s.q4).rules;
        const Plan lock = s.apply(
            s.preview("project update", s.with({{"ID", {s.team}}}).setTexts("--permissions", {"LockedToProject"})));
        QCOMPARE(s.truth("virtualConnections", lake).rules.keys(), QStringList{"own/users/" + s.outsider + "/Read"});
        for (const Step& step : s.undo(lock.id).steps) {
            QVERIFY2(step.wentWell(), qPrintable(step.name + ": " + step.reason));
        }
        QCOMPARE(s.truth("virtualConnections", lake).rules, own);
        QCOMPARE(s.truth("projects", s.q4).rules, defaults);
    }

    void undoGivesNoRightsToANamesake() {
        Scene s;
        const Plan plan = s.apply(s.preview("group delete", s.with({{"GROUP", {s.analysts}}})));
        QString namesake;
        s.server.edit([&](Content& content) { namesake = addGroup(content, "Analysts", {s.outsider}); });
        s.requests();
        QVERIFY(outcome(s.undo(plan.id)).startsWith("conflict"));
        QCOMPARE(s.requests("^(PUT|POST.*/groups)"), QStringList());
    }

    void undoDoesNotConflictWithItsOwnSteps() {
        Scene s;
        const Plan plan = s.apply(
            s.preview("group create", s.with({{"--member", {s.outsider, s.analyst}}}).setTexts("NAME", {"New"})));
        QCOMPARE(outcome(plan), "done done done");
        QCOMPARE(outcome(s.undo(plan.id)), "done done done");
    }

    void resumeDoesNotDeleteANewVersion() {
        Scene s;
        s.server.setMishaps({{"^DELETE", Mishap::Kind::Drop}});
        const Plan plan = s.apply(s.preview("delete", s.with({{"ID", {s.budget}}})));
        QCOMPARE(outcome(plan), "unknown");
        s.server.edit([&s](Content& content) { republish(content, s.budget, "theirs"); });
        QCOMPARE(outcome(s.resume(plan.id)), "conflict");
        QCOMPARE(s.truth("workbooks", s.budget).name(), "Budget");
    }

    void resumeAsksWhatALeaverOwnsByNow() {
        Scene s;
        s.server.setMishaps({refusing("^PUT.*/users/", 403004, 1)});
        const Plan plan = s.apply(s.preview("offboard", s.with({{"USER", {s.leaver}}, {"--to", {s.successor}}})));
        QCOMPARE(outcome(plan), "done done failed");
        s.server.edit([&s](Content& content) { addWorkbook(content, "Late", s.live, s.leaver); });
        const Step last = s.resume(plan.id).steps.last();
        COMPARE_ENUM(last.status, StepStatus::Conflict);
        VERIFY_HOLDS(last.reason, "Late");
    }

    void aPlanThatWasUndoneDoesNotResume() {
        Scene s;
        s.server.setMishaps({refusing("^PUT.*" + s.forecast, 403004, 1)});
        const Plan plan = s.apply(s.preview("move", s.with({{"ID", {s.budget, s.forecast}}, {"--to", {s.live}}})));
        QCOMPARE(outcome(s.undo(plan.id)), "done");
        VERIFY_HOLDS(errorOf([&] { s.resume(plan.id); }).message(), "was undone");
    }

    void whatARefusedCallChangedIsUndone() {
        Scene s;
        const Plan plan = s.preview("user remove", s.with({{"USER", {s.outsider}}}));
        s.server.setMishaps({{.match = "^DELETE", .kind = Mishap::Kind::Edit, .edit = [&s](Content& content) {
                                  addWorkbook(content, "Late", s.live, s.outsider);
                              }}});
        QCOMPARE(outcome(s.apply(plan)), "failed");
        QCOMPARE(s.truth("users", s.outsider)["siteRole"], "Unlicensed");
        QCOMPARE(outcome(s.undo(plan.id)), "done");
        QCOMPARE(s.truth("users", s.outsider)["siteRole"], "Explorer");
    }

    void aDeletedProjectIsRebuilt() {
        Scene s;
        const Readers before = readersOnSite(s);
        const Plan plan =
            s.apply(s.preview("project delete", s.with({{"ID", {s.team}}}).setFlag("--with-contents", true)));
        QCOMPARE(outcome(plan), "done");
        QVERIFY(s.truth("workbooks", s.budget).id().isEmpty());
        const Plan undo = s.undo(plan.id);
        QVERIFY2(std::ranges::all_of(undo.steps, &Step::wentWell), qPrintable(outcome(undo)));
        const Record budget = s.named("workbooks", "Team/Q4/Budget");
        QCOMPARE(budget[field::ownerId], s.leaver);
        QCOMPARE(s.viewsOf(budget.id()), QStringList{"Summary"});
        QCOMPARE(readersOnSite(s)[budget.id()], before[s.budget]);
        QCOMPARE(readersOnSite(s)[budget[field::projectId]], before[s.q4]);
    }

    void aProjectIsKeptIfABackupDoesNotParse() {
        Scene s;
        const Inputs inputs = s.with({{"ID", {s.q4}}}).setFlag("--with-contents", true);
        s.server.setMishaps({{.match = s.budget + "/content",
                              .answer = {200, workbookFile({"Summary"}).chopped(20), "application/octet-stream"},
                              .times = 9}});
        const Plan plan = s.apply(s.preview("project delete", inputs));
        QCOMPARE(outcome(plan), "failed");
        VERIFY_HOLDS(plan.steps[0].reason, "cut short");
        QCOMPARE(s.requests("^DELETE"), QStringList());

        const Plan discarded = s.apply(s.preview("project delete", Inputs(inputs).setFlag("--no-backup", true)));
        QCOMPARE(outcome(discarded), "done");
        VERIFY_HOLDS(s.undoOf(discarded.id).notes.join(' '), "cannot be undone");
    }
};

TABWARDEN_SUITE(LaterRunTest)

} // namespace tw::test

#include "laterruntest.moc"
