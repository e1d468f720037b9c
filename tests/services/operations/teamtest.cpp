#include "services/access/pattern.h"
#include "services/cache/pastedusers.h"
#include "tests/support/cli.h"
#include "tests/support/suite.h"
#include "tests/support/teamscene.h"

namespace tw::test {

class TeamTest : public QObject {
    Q_OBJECT

private slots:
    void noNamedProjectOfACopyIsEverOpenToMoreThanItsOriginal() {
        TeamScene s;
        QStringList exposed;
        const auto watch = [&](Content& content) {
            for (const Item& project : content["projects"].items()) {
                const bool isNestedCopy = project.name() == "Q4" && project.id() != s.q4;
                const bool hasChild = std::ranges::any_of(content["projects"].items(), [&](const Item& each) {
                    return each["parentProjectId"] == project.id();
                });
                if ((isNestedCopy || (project.name() == "South" && !hasChild)) &&
                    !project.rules.keys().filter(s.everybody).isEmpty()) {
                    exposed << project.name();
                }
            }
        };
        const Plan previewed =
            s.preview("project copy", s.copying().setTexts("--member", {"outsider; Successor <Successor>"}));
        QVERIFY(previewed.access->losesAny.isEmpty());
        s.server.setMishaps({{.match = "", .kind = Mishap::Kind::Edit, .times = 10'000, .edit = watch}});
        QCOMPARE(outcome(s.apply(previewed)), "done done done done done done done");
        s.server.setMishaps({});
        QCOMPARE(exposed, QStringList());

        const Record south = s.named("projects", "South");
        VERIFY_HOLDS(compareProjects(s.database(), s.cached(s.team), south, {}).summary,
                     "0 differences. “South analysts” stands for “Analysts”.");
    }

    void aCopyThatIsKilledBeforeItHasItsNameIsResumedOrUndone() {
        for (const bool resumes : {true, false}) {
            TeamScene s;
            const QStringList before = s.sql("SELECT name FROM projects UNION ALL SELECT name FROM groups ORDER BY 1");
            s.server.setMishaps({refusing("^DELETE .*/permissions/", 403004)});
            const Plan stopped = s.apply(s.preview("project copy", s.copying()));
            s.server.setMishaps({});
            QCOMPARE(s.sql("SELECT count(*) FROM projects WHERE name IN ('South', 'Q4')"), QStringList{"1"});
            s.reopen();
            VERIFY_HOLDS(Cli(s).run({"project", "copy", s.team, "--name", "South"}).err, "Resume or undo that plan.");
            const Plan ended = resumes ? s.resume(stopped.id) : s.undo(stopped.id);
            QVERIFY2(std::ranges::all_of(ended.steps, &Step::wentWell), qPrintable(outcome(ended)));
            s.sync();
            QCOMPARE(s.sql("SELECT count(*) FROM projects WHERE name LIKE 'Being set up%'"), QStringList{"0"});
            QCOMPARE(s.sql("SELECT name FROM projects UNION ALL SELECT name FROM groups ORDER BY 1").size(),
                     before.size() + (resumes ? 3 : 0));
        }
    }

    void undoingPartOfACopyPointsToItsOtherSteps() {
        const TeamScene s;
        const Plan copy = s.apply(s.preview("project copy", s.copying()));
        const Cli cli(s);
        VERIFY_HOLDS(cli.run({"undo", copy.id, "--only", "South analysts", "--yes"}).out, "undo that step too");
        VERIFY_HOLDS(cli.run({"undo", copy.id, "--only", "South", "--yes"}).out, "undo their steps too");
    }

    void nobodyJoinsATeamWhoseProjectWasNotMade() {
        TeamScene s;
        const Plan plan = s.preview("project copy", s.copying().setTexts("--member", {"Outsider"}));
        s.server.edit([](Content& content) { addProject(content, "South"); });
        const Step joining = s.apply(plan).steps.last();
        QCOMPARE(joining.action(), "member_add");
        VERIFY_HOLDS(joining.reason, "(South), which did not go through");
        QCOMPARE(s.truth("groups", s.named("groups", "South analysts").id()).members, QStringList());
    }

    void whatIndividualsAreAllowedCanBeLeftOutOfACopy() {
        TeamScene s;
        const QString denial = "own/users/" + s.leaver + "/Write";
        s.server.edit([&](Content& content) {
            content["projects"].find(s.team)->rules = {{"own/users/" + s.outsider + "/ProjectLeader", "Allow"},
                                                       {denial, "Deny"}};
        });
        s.apply(s.preview("project copy", s.copying().setFlag("--without-users", true)));
        QCOMPARE(s.truth("projects", s.named("projects", "South").id()).rules.keys(), QStringList{denial});
    }

    void driftFromThePatternIsListed() {
        TeamScene s;
        s.apply(s.preview("project copy", s.copying()));
        const Record south = s.named("projects", "South");
        s.server.edit([&](Content& content) {
            addProject(content, "Scratch", south.id());
            content["projects"].find(south.id())->rules["workbooks/users/" + s.outsider + "/ExportXml"] = "Allow";
        });
        s.sync({}, Depth::Full);
        const Report drift = compareProjects(s.database(), s.cached(s.team), south, {});
        QCOMPARE(columnOf(drift, "path"), (QStringList{"South", "South/Scratch"}));
        QCOMPARE(columnOf(drift, "in_copy").last(), "Exists");
        QCOMPARE(columnOf(drift, "grantee").first(), "Outsider");
    }

    void aPastedListIsReadHoweverItIsSeparated() {
        const TeamScene s;
        for (const QString text : {"Leaver\r\n analyst\n", "leaver;Analyst;", "Leaver, Analyst",
                                   "Doe, Jane <Leaver>, Al <Analyst>", "Leaver\tAnalyst\tleaver"}) {
            QCOMPARE(idsOf(usersInPastedList(s.database(), text).all()), (QStringList{s.leaver, s.analyst}));
        }
        QCOMPARE(usersInPastedList(s.database(), "Leaver, Nobody").unmatched, QStringList{"Nobody"});
        QCOMPARE(Cli(s).run({"member", "add", "Analysts", "Leaver; Outsider"}).column("id"),
                 (QStringList{s.leaver, s.outsider}));
    }

    void whatAGroupSetOfTheOldTeamIsDeniedIsNotAllowedToTheNewOne() {
        TeamScene s;
        s.server.edit([&s](Content& content) {
            const QString set =
                addItem(content, "groupsets", {.fields = {{"name", "Contractors"}}, .members = {s.analysts}});
            content["projects"].find(s.q4)->rules["workbooks/groupSets/" + set + "/Read"] = "Deny";
        });
        const Plan plan = s.plan("project copy", s.copying());
        QVERIFY(plan.fallsShort);
        VERIFY_HOLDS(plan.steps.last().summary, "Allow View to South analysts.");
        QVERIFY(!plan.steps.last().summary.contains("South analysts, as a default"));
    }

    void whatAGroupSetOfTheOldTeamIsDeniedElsewhereIsNotAllowedToTheNewOne() {
        TeamScene s;
        s.server.edit([&s](Content& content) {
            const QString set =
                addItem(content, "groupsets", {.fields = {{"name", "Contractors"}}, .members = {s.analysts}});
            content["projects"].find(addProject(content, "Shared", {}))->rules = {
                {"own/groups/" + s.analysts + "/Read", "Allow"},
                {"own/groups/" + s.analysts + "/Write", "Allow"},
                {"own/groupSets/" + set + "/Write", "Deny"}};
        });
        const Plan plan = s.plan("project copy", s.copying().setFlag("--outside-rules", true));
        QVERIFY(plan.fallsShort);
        s.apply(plan);
        const QString shared = s.named("projects", "Shared").id();
        const QString south = s.named("groups", "South analysts").id();
        QStringList given;
        s.server.edit([&](Content& content) { given = content["projects"].find(shared)->rules.keys().filter(south); });
        QCOMPARE(given, QStringList{"own/groups/" + south + "/Read"});
    }

    void anOutsideRuleThatWasWithdrawnSinceThePreviewIsNotCopied() {
        TeamScene s;
        const QString rule = "own/groups/" + s.analysts + "/Read";
        QString shared;
        s.server.edit([&](Content& content) {
            shared = addProject(content, "Shared", {});
            content["projects"].find(shared)->rules = {{rule, "Allow"}};
        });
        const Plan plan = s.preview("project copy", s.copying().setFlag("--outside-rules", true));
        s.server.edit([&](Content& content) { content["projects"].find(shared)->rules[rule] = "Deny"; });
        s.apply(plan);
        QCOMPARE(s.truth("projects", shared).rules.keys(), QStringList{rule});
    }

    void anUndoTakesAPastedListOfUsers() {
        TeamScene s;
        const Plan plan = s.apply(
            s.plan("member add", s.with({{"GROUP", {s.analysts}}, {"USER", {s.leaver, s.outsider, s.successor}}})));
        QCOMPARE(Cli(s).run({"undo", plan.id, "--only", "outsider@larkspur.example, Leaver"}).column("id"),
                 (QStringList{s.outsider, s.leaver}));
        QVERIFY(Cli(s).run({"undo", plan.id, "--only", "Leaver", "--yes"}).exit == 0);
        VERIFY_HOLDS(s.database().value("SELECT title FROM plans WHERE undoes NOT NULL").toString(),
                     "Undo for Leaver: Add");
    }

    void addingAUserToCloudWarnsOfTheInvitation() {
        const TeamScene s;
        const Inputs adding = Inputs().setTexts("NAME", {"new@larkspur.example"}).setTexts("--role", {"Viewer"});
        VERIFY_HOLDS(s.plan("user add", adding).steps.first().warning, "invitation");
    }
};

TABWARDEN_SUITE(TeamTest)

} // namespace tw::test

#include "teamtest.moc"
