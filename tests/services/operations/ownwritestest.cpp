// Undo and resume tell Tabwarden's own writes from a colleague's, and trust nothing stored without a look.

#include "services/operations/publishing/backup.h"
#include "services/operations/publishing/deletion.h"
#include "services/retiring/reports.h"
#include "tests/support/furnishedscene.h"
#include "tests/support/snapshot.h"
#include "tests/support/suite.h"

namespace tw::test {
namespace {

Inputs overForecast(const FurnishedScene& s, const QStringList& sheets, const QString& mark, const QString& host = {}) {
    return s.with({{"--project", {s.q4}}})
        .setTexts("FILE", {s.file("Forecast.twb", workbookFile(sheets, mark, host))})
        .setFlag("--overwrite", true);
}

/// The request takes effect, and the plan ends before it hears of that.
void killAt(FurnishedScene& s, const Plan& plan, const QString& request) {
    std::stop_source kill;
    const auto stop = [kill](Content&) { QMetaObject::invokeMethod(qApp, [kill]() mutable { kill.request_stop(); }); };
    s.server.setMishaps({{.match = request, .kind = Mishap::Kind::LoseReply, .edit = stop}});
    runToEnd(attempt(applyPlan(s.site.get(), plan, {.patience = {}}, kill.get_token())));
    runToEnd(sleepFor(Milliseconds(100), {}));
    s.server.setMishaps({});
    s.reopen();
}

QStringList headingsOf(const QList<SiteDifference>& differences) {
    QStringList headings;
    std::ranges::transform(differences, std::back_inserter(headings), &SiteDifference::heading);
    return headings;
}

} // namespace

class OwnWritesTest : public QObject {
    Q_OBJECT

private slots:
    void severalPlansOnOneItemAreUndoneLastFirst() {
        FurnishedScene s;
        SiteSnapshots snapshots(s.server);
        const SiteSnapshots::Snapshot before = snapshots.take();
        QStringList plans;
        plans << s.apply(s.preview("describe", s.with({{"ID", {s.forecast}}}).setTexts("--to", {"Ours"}))).id;
        plans << s.apply(s.preview("publish", overForecast(s, {"Summary", "One"}, "first"))).id;
        plans << s.apply(s.preview("publish", overForecast(s, {"Two"}, "second"))).id;
        plans << s.apply(s.preview("delete", s.with({{"ID", {s.forecast}}}))).id;
        while (!plans.isEmpty()) {
            s.undo(plans.takeLast());
        }
        QCOMPARE(headingsOf(differencesBetween(before, snapshots.take())), QStringList());
    }

    void anUndoSparesASubscriptionToANewSheetAndANewHost_data() {
        QTest::addColumn<bool>("subscribes");
        QTest::newRow("a subscription") << true;
        QTest::newRow("a host") << false;
    }

    void anUndoSparesASubscriptionToANewSheetAndANewHost() {
        QFETCH(const bool, subscribes);
        FurnishedScene s;
        const Plan plan = s.apply(s.preview(
            "publish", overForecast(s, {"Summary", "New"}, "ours", "old-db").setFlag("--skip-connection-check", true)));
        QCOMPARE(outcome(plan), "done");
        const QString view = s.where("views", "name", "New").first().id();
        s.server.edit([&](Content& content) {
            if (subscribes) {
                addItem(content, "subscriptions",
                        weekly({{"subject", "Theirs"},
                                {"content/id", view},
                                {"content/type", "View"},
                                {"user/id", s.analyst}}));
            } else {
                content["workbooks"].find(s.forecast)->connections[0].fields["serverAddress"] = "new-db";
            }
        });
        const Plan undo = s.undo(plan.id);
        QCOMPARE(outcome(undo), "conflict");
        VERIFY_HOLDS(undo.steps[0].reason, subscribes ? "Theirs" : "new-db");
    }

    void undoingAnUndoTakesAwayTheSubscriptionThatItGaveBack() {
        FurnishedScene s;
        const Inputs inputs = s.with({{"ID", {s.budget}}})
                                  .setTexts("--revision", {"1"})
                                  .setTexts("--allow", {"lost-views", "lost-password"});
        const Plan undo = s.undo(s.apply(s.preview("revert", inputs)).id);
        QCOMPARE(s.where("subscriptions", "subject", "Details").size(), 1);
        for (const Step& step : s.undo(undo.id).steps) {
            QVERIFY2(step.wentWell(), qPrintable(step.action() + ": " + step.reason));
        }
        QCOMPARE(s.viewsOf(s.budget), QStringList{"Summary"});
    }

    void aResumedOverwriteLeavesWhatWasEditedAfterTheKill() {
        FurnishedScene s;
        const Plan plan = s.preview("publish", overForecast(s, {"Summary"}, "ours"));
        killAt(s, plan, R"(^POST.*/workbooks\?)");
        s.change("workbooks", s.forecast, {{"owner/id", s.successor}, {"description", "Theirs"}});
        s.resume(plan.id);
        const Item book = s.truth("workbooks", s.forecast);
        QCOMPARE(book["owner/id"] + book["description"], s.successor + "Theirs");
    }

    void oneUndoTakesBackAUserWhoseReplyWasLost() {
        FurnishedScene s;
        const Plan plan = s.preview(
            "user add",
            Inputs().setTexts("NAME", {"boss@larkspur.example"}).setTexts("--role", {"SiteAdministratorCreator"}));
        killAt(s, plan, "^POST.*/users");
        QCOMPARE(s.where("users", "name", "boss@larkspur.example").size(), 1);
        QCOMPARE(outcome(s.undo(plan.id)), "done");
        QCOMPARE(s.where("users", "name", "boss@larkspur.example").size(), 0);
    }

    void undoingHalfARestoreGivesItsReadersBackToTheirOwners() {
        FurnishedScene s;
        const Plan deletion = s.apply(s.preview("delete", s.with({{"ID", {s.ledger}}})));
        s.server.setMishaps({refusing("^PUT.*/workbooks/", 403000)});
        const Plan restoration = s.undo(deletion.id);
        s.server.setMishaps({});
        QVERIFY(s.truth("workbooks", s.report)["owner/id"] != s.successor);
        s.undo(restoration.id);
        QCOMPARE(s.truth("workbooks", s.report)["owner/id"], s.successor);
    }

    void aProjectWhoseRulesWereHalfRestoredIsTakenForOurOwnWork() {
        FurnishedScene s;
        const Plan restoration = s.undoOf(s.apply(s.preview("project delete", s.with({{"ID", {s.live}}}))).id);
        killAt(s, restoration, "^DELETE.*/permissions");
        QCOMPARE(outcome(s.undo(restoration.id)), "done");
    }

    void aRestoreNamesADenialWhoseGroupIsGone() {
        FurnishedScene s;
        s.server.edit([&s](Content& content) {
            content["workbooks"].find(s.forecast)->rules["own/groups/" + s.idle + "/Read"] = "Deny";
        });
        const Plan deletion = s.apply(s.preview("delete", s.with({{"ID", {s.forecast}}})));
        s.server.edit([&s](Content& content) { content.remove("groups", {s.idle}); });
        const Plan undo = s.undoOf(deletion.id);
        VERIFY_HOLDS(undo.steps[1].warning, "has been deleted: Deny View");
        QCOMPARE(statusName(s.previewAndApply(undo).steps[1].status), "done");
    }

    void anUndoPublishesOnlyTheFileThatWasSaved() {
        const FurnishedScene s;
        const Plan plan = s.apply(s.preview("delete", s.with({{"ID", {s.forecast}}})));
        writeFile(backupOf(plan.steps[0])->file, workbookFile({"Summary"}, "another"));
        const Plan undo = s.undo(plan.id);
        VERIFY_HOLDS(undo.steps[0].reason, "is not the file that was saved");
        QVERIFY(!outcome(undo).contains("done"));
    }

    void halfAChangeOfRulesLetsInNobodyWhomBothEndsDeny() {
        FurnishedScene s;
        const QString byGroup = "own/groups/" + s.analysts + "/Read";
        const QString byName = "own/users/" + s.analyst + "/Read";
        s.server.edit([&](Content& content) {
            content["workbooks"].find(s.budget)->rules = {{byGroup, "Allow"}, {byName, "Deny"}};
            content["workbooks"].find(s.forecast)->rules = {{byGroup, "Deny"}};
        });
        const Plan plan = s.preview("permission copy", s.with({{"ID", {s.forecast}}, {"--to", {s.budget}}}));
        s.server.setMishaps({refusing("^PUT.*/permissions", 400000)});
        s.apply(plan);
        QCOMPARE(s.truth("workbooks", s.budget).rules.value(byName), "Deny");
    }

    void undoingAnOldRoundLeavesALaterOneAlone() {
        FurnishedScene s;
        const Inputs round = s.with({{"--to", {s.live}}, {"--only", {s.forecast}}});
        const Plan old = s.apply(s.plan("retire start", round));
        s.server.edit([&s](Content& content) { content["workbooks"].find(s.forecast)->tags.clear(); });
        s.apply(s.plan("retire finish", {}));
        QCOMPARE(outcome(s.apply(s.plan("retire start", round))), "done done");
        s.undo(old.id);
        QCOMPARE(s.truth("workbooks", s.forecast).tags, QStringList{"retiring"});
        QCOMPARE(columnOf(retirementsReport(s.database()), "state"), QStringList{"waiting"});
    }

    void aWorkbookGoesHomeAfterItsPurgeWasUndone() {
        FurnishedScene s;
        const Inputs forecast = s.with({{"ID", {s.forecast}}});
        s.apply(
            s.plan("retire start", s.with({{"--to", {s.live}}, {"--only", {s.forecast}}}).setTexts("--wait", {"0"})));
        s.apply(s.plan("retire finish", {}));
        s.undo(s.apply(s.plan("retire purge", Inputs().setTexts("--after", {"0"}))).id);
        QCOMPARE(s.where("workbooks", "name", "Forecast").value(0)["project/id"], s.live);
        s.previewAndApply(s.plan("restore", forecast));
        QCOMPARE(s.where("workbooks", "name", "Forecast").value(0)["project/id"], s.q4);
    }

    void aProjectThatHoldsAVirtualConnectionIsNotEmpty() {
        FurnishedScene s;
        VERIFY_HOLDS(errorOf([&s] { s.plan("project delete", s.with({{"ID", {s.plumbing}}})); }).message(),
                     "1 virtual connection");
        const Plan fix = s.fixOf("empty-projects");
        QCOMPARE(std::ranges::count(fix.steps, s.plumbing, &Step::subjectId), 0);
        s.change("virtualConnections", s.lake, {{"project/id", s.live}});
        s.apply(fix);
        QCOMPARE(s.truth("projects", s.live).name(), "Live");
    }

    void aRecordWithNoBytesIsDamaged() {
        Rig rig;
        rig.site.reset();
        writeFile(rig.cachePath() + ".record", {});
        VERIFY_HOLDS(errorOf([&rig] { rig.reopen(); }).message(), "is damaged: it is empty");
    }
};

TABWARDEN_SUITE(OwnWritesTest)

} // namespace tw::test

#include "ownwritestest.moc"
