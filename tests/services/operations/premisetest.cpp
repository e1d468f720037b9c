// What a step does when its reason, or the name that was typed, no longer holds.

#include "app/demo/company.h"
#include "services/core/text.h"
#include "services/operations/preview/preview.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"

namespace tw::test {
namespace {

Plan onlyStepOn(const Plan& plan, const QString& id) {
    QSet<qsizetype> others;
    for (qsizetype index = 0; index < plan.steps.size(); ++index) {
        if (plan.steps[index].item.id != id) {
            others << index;
        }
    }
    return withoutSteps(plan, others);
}

Inputs typedAs(const Scene& scene, const QString& parameter, const QString& id, const QString& text,
               Inputs inputs = {}) {
    return inputs.setItems(parameter, QList<ChosenItem>{{scene.cached(id), text}});
}

} // namespace

class PremiseTest : public QObject {
    Q_OBJECT

private slots:
    void aProjectThatHasMovedIsNotDeleted() {
        Scene s;
        const Plan plan =
            s.preview("project delete", typedAs(s, "ID", s.q4, "Team/Q4").setFlag("--with-contents", true));
        s.change("projects", s.q4, {{"parentProjectId", s.live}});
        QCOMPARE(outcome(s.apply(plan)), "conflict");
        QCOMPARE(s.requests("^DELETE"), QStringList());
    }

    void aTypedNameMustStillNameThatItemAlone() {
        Scene s;
        const auto describing = [&s] {
            return s.preview("describe", typedAs(s, "ID", s.budget, "Budget").setTexts("--to", {"x"}));
        };
        QString namesake;
        s.server.edit([&](Content& content) { namesake = addWorkbook(content, "Budget", s.live, s.leaver); });
        QCOMPARE(outcome(s.apply(describing())), "conflict");
        s.server.edit([&](Content& content) { content.remove("workbooks", {namesake}); });
        QCOMPARE(outcome(s.apply(describing())), "done");

        const Plan move = s.preview("move", typedAs(s, "--to", s.live, "Live", s.with({{"ID", {s.forecast}}})));
        s.change("projects", s.live, {{"name", "Public"}});
        QCOMPARE(outcome(s.apply(move)), "conflict");
        QCOMPARE(outcome(s.apply(s.preview("move", s.with({{"ID", {s.forecast}}, {"--to", {s.live}}})))), "done");
    }

    void aMoveStopsIfItsTargetHasBeenLocked() {
        Scene s;
        const Plan plan = s.preview("move", s.with({{"ID", {s.budget}}, {"--to", {s.live}}}));
        s.change("projects", s.live, {{"contentPermissions", "LockedToProject"}});
        QCOMPARE(outcome(s.apply(plan)), "conflict");
        QCOMPARE(s.truth("workbooks", s.budget)["project/id"], s.q4);
    }

    void aPublishSaysWhoWillSeeItAndStopsIfTheDefaultsHaveChanged() {
        Scene s;
        const Inputs inputs =
            s.with({{"--project", {s.q4}}}).setTexts("FILE", {s.file("New.twb", workbookFile({"Summary"}))});
        const Plan plan = s.preview("publish", inputs);
        QVERIFY(plan.access->gains.contains(s.analyst) && !plan.access->gains.contains(s.outsider));
        s.server.edit([&s](Content& content) {
            content["projects"].find(s.q4)->rules["workbooks/users/" + s.outsider + "/Read"] = "Allow";
        });
        QCOMPARE(outcome(s.apply(plan)), "conflict");
        const Plan again = s.preview("publish", inputs);
        QVERIFY(again.access->gains.contains(s.outsider));
        s.server.edit([&s](Content& content) { content["groups"].find(s.analysts)->members << s.successor; });
        QCOMPARE(outcome(s.apply(again)), "done");
    }

    void aResetStopsIfTheDefaultsHaveChanged() {
        Scene s;
        const QString rule = "/users/" + s.outsider + "/Read";
        s.server.edit([&](Content& content) { content["projects"].find(s.q4)->rules["workbooks" + rule] = "Allow"; });
        const Plan plan = s.preview("permission reset", s.with({{"ID", {s.budget}}}));
        QCOMPARE(plan.access->gains, QStringList{s.outsider});
        s.server.edit([&](Content& content) { content["projects"].find(s.q4)->rules.remove("workbooks" + rule); });
        QCOMPARE(outcome(s.apply(plan)), "conflict");
        QVERIFY(!s.truth("workbooks", s.budget).rules.contains("own" + rule));
    }

    void nothingGoesToASuccessorWhoHasLostTheirLicence() {
        Scene s;
        const Plan plan = s.preview("offboard", s.with({{"USER", {s.leaver}}, {"--to", {s.successor}}}));
        s.change("users", s.successor, {{"siteRole", "Unlicensed"}});
        QCOMPARE(outcome(s.apply(plan)), "conflict conflict failed");
        QCOMPARE(s.requests("^PUT"), QStringList());
    }

    void aFixStopsWhereItsFindingIsGone_data() {
        QTest::addColumn<QString>("rule");
        for (const char* rule : {"inactive-users", "unused-groups", "empty-projects", "orphaned-sources", "stale"}) {
            QTest::newRow(rule) << rule;
        }
    }

    void aFixStopsWhereItsFindingIsGone() {
        QFETCH(QString, rule);
        Scene s;
        // Of each two findings, someone takes up the first.
        QHash<QString, QStringList> found{{"stale", {s.budget, s.forecast}},
                                          {"inactive-users", {s.analyst, s.outsider}}};
        s.server.edit([&](Content& content) {
            for (const QString& user : found["inactive-users"]) {
                content["users"].find(user)->fields["lastLogin"] = "2020-01-01T00:00:00Z";
            }
            for (const QString name : {"First", "Second"}) {
                found["unused-groups"] << addGroup(content, name);
                found["empty-projects"] << addProject(content, name);
                Item source = content["datasources"].items().last();
                source.fields.insert({{"id", demo::newLuid()}, {"name", name}, {"isCertified", "false"}});
                found["orphaned-sources"] << content["datasources"].add(source).id();
            }
        });
        s.sync();
        const Plan plan = s.fixOf(rule, s.cached(s.live), {.usual = {.exemptTags = {"keep"}}});
        const QString first = found[rule].first();
        const QHash<QString, std::function<void(Content&)>> takeUp{
            {"inactive-users", [&](Content& content) { content["users"].find(first)->fields["lastLogin"] = isoNow(); }},
            {"unused-groups", [&](Content& content) { content["groups"].find(first)->members << s.analyst; }},
            {"empty-projects", [&](Content& content) { addWorkbook(content, "New", first, s.leaver); }},
            {"orphaned-sources", [&](Content& content) { content["workbooks"].edit().first().reads = first; }},
            {"stale", [&](Content& content) { content["workbooks"].find(first)->tags << "Keep"; }}};
        s.server.edit(takeUp[rule]);
        s.requests();
        const Plan stopped = s.previewAndApply(onlyStepOn(plan, first));
        QVERIFY2(outcome(stopped).startsWith("conflict"), qPrintable(outcome(stopped)));
        QCOMPARE(s.requests("^(PUT|DELETE)"), QStringList());
        const Plan other = s.previewAndApply(makePlan("The other", onlyStepOn(plan, found[rule].last()).steps));
        QVERIFY2(outcome(other).endsWith("done"), qPrintable(other.steps.value(0).detail()));
    }

    void aReasonThatCannotBeCheckedSendsNothing() {
        Scene s;
        const Plan plan = s.preview("group delete", s.with({{"GROUP", {s.analysts}}}));
        s.server.setMishaps({refusing("^GET.*/groups/.*/users", 403004)});
        const Plan stopped = s.apply(plan);
        QCOMPARE(outcome(stopped), "failed");
        VERIFY_HOLDS(stopped.steps[0].reason, "Could not check that this step is still safe");
        QCOMPARE(s.requests("^DELETE"), QStringList());
        s.server.setMishaps({});
        QCOMPARE(outcome(s.resume(plan.id)), "done");
    }

    void theSignedInAccountCannotDemoteOrRemoveItself() {
        Scene s;
        const QString own = s.named("users", demo::adminName).id();
        const Plan demotion = s.apply(s.preview("user role", s.with({{"USER", {own}}}).setTexts("--to", {"Viewer"})));
        QCOMPARE(outcome(demotion), "failed");
        VERIFY_HOLDS(demotion.steps[0].reason, "signed in with this account");
        VERIFY_HOLDS(errorOf([&] { s.plan("user remove", s.with({{"USER", {own}}})); }).message(), "signed in");
        VERIFY_HOLDS(errorOf([&] { s.plan("offboard", s.with({{"USER", {own}}, {"--to", {s.successor}}})); }).message(),
                     "signed in");
        QCOMPARE(s.requests("^(PUT|DELETE)"), QStringList());
    }

    void aUserWithoutASeatIsNotDoneUntilTheyHaveTheRole() {
        Scene s;
        s.server.edit([](Content& content) { content.isOutOfSeats = true; });
        const Plan plan = s.apply(
            s.preview("user add", Inputs().setTexts("NAME", {"new@larkspur.example"}).setTexts("--role", {"Creator"})));
        QCOMPARE(outcome(plan), "failed");
        VERIFY_HOLDS(plan.steps[0].reason, "added the user as Unlicensed");
        QCOMPARE(s.undoOf(plan.id).steps.size(), 1);
        QCOMPARE(outcome(s.resume(plan.id)), "done");
        QCOMPARE(s.truth("users", plan.steps[0].item.id)["siteRole"], "Creator");
    }

    void stepsShareTheirChecks() {
        Scene s;
        s.server.edit([](Content& content) {
            for (int number = 0; number < 20; ++number) {
                addProject(content, "Empty " + QString::number(number));
            }
        });
        s.sync();
        const Plan plan = s.fixOf("empty-projects");
        s.requests();
        const Plan applied = runToEnd(applyPlan(s.site.get(), plan, {.sharesReadsFor = std::chrono::hours(1)}, {}));
        QVERIFY(outcome(applied).count("done") >= 20);
        // Once for the audit, and once for what the projects hold.
        QCOMPARE(s.requests(R"(^GET.*/sites/[^/]+/workbooks\?)").size(), 2);
    }

    void thePreviewCountsEveryCapability() {
        Scene s;
        s.server.edit([&s](Content& content) { content["groups"].find(s.analysts)->members << s.successor; });
        s.sync({"groups", "group_users"});
        const Plan plan = s.preview("offboard", s.with({{"USER", {s.leaver}}, {"--to", {s.successor}}}));
        const AccessChange first = *plan.steps[0].access;
        QCOMPARE(first.gains, QStringList());
        QCOMPARE(first.gainsAny, QStringList{s.successor});
        QCOMPARE(first.losesAny, QStringList{s.leaver});
        VERIFY_HOLDS(first.describe(), "Full Data");
        VERIFY_HOLDS(plan.access->describe(), "Set Permissions");
    }
};

TABWARDEN_SUITE(PremiseTest)

} // namespace tw::test

#include "premisetest.moc"
