#include "services/access/pattern.h"
#include "services/cache/pastedusers.h"
#include "services/retiring/reclaiming.h"
#include "services/retiring/retirement.h"
#include "services/reviews/reports.h"
#include "services/reviews/start.h"
#include "services/watch/events.h"
#include "tests/support/cli.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"

namespace tw::test {
namespace {

/// Tableau's default project is open to All Users, and Team's nested project Q4 only to Analysts.
class TeamScene : public Scene {
public:
    TeamScene() : Scene(Syncs::Nothing) {
        server.edit([this](Content& content) {
            everybody = content["groups"].items().first().id();
            for (Item& project : content["projects"].edit()) {
                if (project.name().toLower() == "default" || project.id() == team) {
                    project.rules["own/groups/" + everybody + "/Read"] = "Allow";
                }
            }
            content["users"].find(outsider)->fields.insert(
                {{"lastLogin", "2020-01-01T00:00:00Z"}, {"email", "outsider@larkspur.example"}});
        });
        sync();
    }

    Inputs copying() const {
        return with({{"ID", {team}}}).setTexts("--name", {"South"}).setTexts("--group", {"Analysts=South analysts"});
    }

    Inputs warning(const QString& userId) const {
        return with({{"--only", {userId}}}).setTexts("--wait", {"0"}).setTexts("--drafts", {folder.filePath("drafts")});
    }

    QString stateOf(const QString& userId) const {
        return columnOf(reclaimingsReport(database()), "state", {{"id", userId}}).join(' ');
    }

    QString everybody;
};

} // namespace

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

    void aSignInAfterThePreviewKeepsTheLicence() {
        TeamScene s;
        QCOMPARE(outcome(s.apply(s.preview("reclaim start", s.warning(s.outsider)))), "done");
        QCOMPARE(s.stateOf(s.outsider), "due");
        const QList<AgendaRow> rows = s.today();
        QCOMPARE(std::ranges::count_if(
                     rows, [](const AgendaRow& row) { return row.title.contains("1 licence can be reclaimed"); }),
                 1);
        const Plan finishing = s.preview("reclaim finish", {});
        s.change("users", s.outsider, {{"lastLogin", isoNow()}});
        QCOMPARE(outcome(s.apply(finishing)), "conflict");
        s.sync();
        QCOMPARE(s.stateOf(s.outsider), "returned");
    }

    void aLicenceThatIsGivenBackOrWhoseWarningIsUndoneIsNotTaken() {
        TeamScene s;
        const Plan first = s.apply(s.preview("reclaim start", s.warning(s.outsider)));
        const Plan stale = s.preview("reclaim finish", {});
        s.undo(first.id);
        QCOMPARE(outcome(s.apply(stale)), "conflict");

        s.apply(s.preview("reclaim start", s.warning(s.outsider)));
        const Plan finished = s.apply(s.preview("reclaim finish", {}));
        QCOMPARE(s.stateOf(s.outsider), "reclaimed");
        s.undo(finished.id);
        QCOMPARE(s.truth("users", s.outsider)["siteRole"], "Explorer");
        QCOMPARE(s.stateOf(s.outsider), "returned");
        QVERIFY(s.plan("reclaim finish", {}).steps.isEmpty());
        VERIFY_HOLDS(Cli(s).run({"licences"}).err, "Not counted: 1 user who was added or given a licence");
    }

    void resumingAFailedFinishSparesALicenceGivenBackOrExemptedSince() {
        for (const bool isGivenBack : {true, false}) {
            TeamScene s;
            s.apply(s.preview("reclaim start", s.warning(s.outsider)));
            const QString policy = s.file("policy.json", "{}");
            s.server.setMishaps({refusing("^PUT .*/users/", 403004)});
            const Plan failed = s.apply(s.preview("reclaim finish", Inputs().setTexts("--policy", {policy})));
            s.server.setMishaps({});
            if (isGivenBack) {
                s.undo(s.apply(s.preview("reclaim finish", {})).id);
            } else {
                addExceptions(policy,
                              {{"inactive-users", s.outsider, "A service account", QDate::currentDate().addDays(9)}});
            }
            QCOMPARE(outcome(s.resume(failed.id)), "conflict");
        }
    }

    void someoneWhoBecomesAnOwnerWhileTheyWaitIsSpared() {
        TeamScene s;
        s.apply(s.preview("reclaim start",
                          Inputs().setTexts("--wait", {"0"}).setTexts("--drafts", {s.folder.filePath("drafts")})));
        QCOMPARE(s.stateOf(s.outsider), "due");
        s.change("workbooks", s.budget, {{"owner/id", s.outsider}});
        s.apply(s.preview("reclaim finish", {}));
        QCOMPARE(s.stateOf(s.outsider), "returned");
        QCOMPARE(s.truth("users", s.outsider)["siteRole"], "Explorer");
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

    void aSubscriptionOrAlertSinceThePreviewKeepsTheLicence() {
        for (const bool isAlert : {true, false}) {
            TeamScene s;
            s.apply(s.preview("reclaim start",
                              Inputs().setTexts("--wait", {"0"}).setTexts("--drafts", {s.folder.filePath("drafts")})));
            const Plan finishing = s.preview("reclaim finish", {});
            s.server.edit([&](Content& content) {
                if (isAlert) {
                    addItem(content, "dataAlerts",
                            {.fields = {{"subject", "Low"}, {"owner/id", s.leaver}}, .members = {s.outsider}});
                } else {
                    addItem(content, "subscriptions",
                            {.fields = {{"subject", "Daily"}, {"content/id", s.budget}, {"user/id", s.outsider}}});
                }
            });
            s.apply(finishing);
            QCOMPARE(s.truth("users", s.outsider)["siteRole"], "Explorer");
        }
    }

    void aLicenceIsNotTakenAgainAfterAFinishWithAnUnknownResult() {
        for (const bool wasSeen : {true, false}) {
            TeamScene s;
            s.apply(s.preview("reclaim start", s.warning(s.outsider)));
            s.apply(s.preview("reclaim finish", {}));
            s.database().run("UPDATE journal_rows SET status = 'unknown' WHERE action = ?", {reclaimAction});
            if (!wasSeen) {
                s.database().run("DELETE FROM changes_rows");
            }
            s.change("users", s.outsider, {{"siteRole", "Explorer"}});
            const Plan again = s.plan("reclaim finish", {});
            QVERIFY(again.steps.isEmpty());
            QCOMPARE(again.fallsShort, !wasSeen);
            QCOMPARE(s.stateOf(s.outsider), wasSeen ? "returned" : "due");
        }
    }

    void aDueCampaignIsAnEvent() {
        TeamScene s;
        s.apply(s.preview("reclaim start", s.warning(s.outsider)));
        runToEnd(awaited(s.site->cache().write([](Store& store) { collectEvents(store, false); })));
        QCOMPARE(s.sql("SELECT title FROM events WHERE type = 'licences_due'"),
                 QStringList{"A licence campaign is due: 1 licence can be reclaimed"});
    }

    void theCommandLineFoldsAReviewAndDecidesForOneOwner() {
        TeamScene s;
        s.change("projects", s.q4, {{"owner/id", s.successor}});
        runToEnd(startReview(s.site.get(), "Q1", s.team, {}, {}));
        const Cli cli(s);
        const QStringList theirs = cli.run({"review", "status", "Q1", "--owner", "successor"}).column("line");
        const qsizetype all = cli.run({"review", "status", "Q1"}).column("line").size();
        QVERIFY(!theirs.isEmpty() && theirs.size() < all);
        QCOMPARE(cli.run({"review", "status", "Q1", "--fold"}).column("line").size(), all - 4);
        const QStringList keeping{"review", "decide", "Q1", "--grantee", "analysts", "keep", "--by", "Ann", "--owner"};
        QCOMPARE(cli.run(keeping + QStringList{"Nobody"}).exit, 2);
        QCOMPARE(cli.run(keeping + QStringList{"Successor"}).column("line"), theirs);
    }

    void ownersWhoShareANameAreToldApart() {
        TeamScene s;
        for (const auto& [project, owner] : {std::pair(s.q4, s.successor), std::pair(s.team, s.leaver)}) {
            s.change("projects", project, {{"owner/id", owner}});
            s.change("users", owner, {{"fullName", "Sam Lee"}});
        }
        s.sync();
        runToEnd(startReview(s.site.get(), "Q1", s.team, {}, {}));
        QCOMPARE(ownerInReview(s.database(), "Q1", s.successor), "Sam Lee (Successor)");
        QCOMPARE(Cli(s).run({"review", "summary", "Q1", "--owner", "Sam Lee"}).exit, 2);
    }

    void whatANewProjectInheritedFromARevokedRuleIsRevokedToo() {
        TeamScene s;
        runToEnd(startReview(s.site.get(), "Q1", s.team, {}, {}));
        const Cli cli(s);
        cli.run({"review", "decide", "Q1", "--grantee", "All Users", "revoke", "--by", "Ann"});
        cli.run({"review", "decide", "Q1", "--grantee", "Analysts", "keep", "--by", "Ann"});
        const QString inherited = "own/groups/" + s.everybody + "/Read";
        const QString granted = "own/users/" + s.outsider + "/Read";
        QString added;
        s.server.edit([&](Content& content) {
            added = addProject(content, "Sub", s.team);
            content["projects"].find(added)->rules = {{inherited, "Allow"}, {granted, "Allow"}};
        });
        const Plan closing = s.apply(s.preview(
            "review close", Inputs().setTexts("NAME", {"Q1"}).setTexts("--output", {s.folder.filePath("evidence")})));
        QCOMPARE(s.truth("projects", added).rules.keys(), QStringList{granted});
        VERIFY_HOLDS(readFile(s.folder.filePath("evidence/review.html")), "reviewed their permissions: Team/Sub.");
        VERIFY_HOLDS(cli.run({"undo", closing.id}).err, "the closed review “Q1”");
    }

    void aSpreadsheetShowsTheDecisionsSoFarAndAnImportCountsThoseThatItReverses() {
        TeamScene s;
        const AccessReview review = runToEnd(startReview(s.site.get(), "Q1", s.team, {}, {})).review;
        const Cli cli(s);
        const QString line = cli.run({"review", "decide", "Q1", "--grantee", "All Users", "revoke", "--by", "Ann"})
                                 .column("line")
                                 .first();
        QCOMPARE(columnOf({sheetOf(linesOf(s.database(), review))}, "decided_so_far", {{"line", line}}),
                 QStringList{"revoke"});
        const QString sheet = s.file("sheet.csv", "line,decision\n" + line.toUtf8() + ",keep\n");
        VERIFY_HOLDS(cli.run({"review", "decide", "Q1", sheet, "--by", "Bob"}).err, "1 earlier decision was reversed.");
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

    void noLicenceIsReclaimedWhileVirtualConnectionsCannotBeListed() {
        TeamScene s;
        s.apply(s.preview("reclaim start",
                          Inputs().setTexts("--wait", {"0"}).setTexts("--drafts", {s.folder.filePath("drafts")})));
        s.server.setMishaps({refusing("^GET .*/virtual[cC]onnections", 403004)});
        VERIFY_HOLDS(Cli(s).run({"reclaim", "finish", "--yes"}).err, "No licence was reclaimed");
        QCOMPARE(s.truth("users", s.outsider)["siteRole"], "Explorer");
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

    void aReviewStaysOpenIfWhatItKeepsHasBeenRevoked() {
        TeamScene s;
        const AccessReview review = runToEnd(startReview(s.site.get(), "Q1", s.team, {}, {})).review;
        const auto decideAll = [&](const QStringList& revoked) {
            runToEnd(awaited(s.site->cache().write([&](Store& store) {
                for (const ReviewLine& line : linesOf(store.database(), review)) {
                    decide(store, "Q1", {{line.key, revoked.contains(line.item.id) ? revokeWord : keepWord}}, {"Ann"});
                }
            })));
        };
        const Inputs closing = Inputs().setTexts("NAME", {"Q1"}).setTexts("--output", {s.folder.filePath("evidence")});
        decideAll({s.budget, s.forecast});
        s.server.setMishaps({refusing("^DELETE .*" + s.budget, 403004)});
        const Plan first = s.apply(s.preview("review close", closing));
        s.server.setMishaps({});
        decideAll({});
        VERIFY_HOLDS(s.plan("review close", closing).notes.join(' '), "“Forecast”, which are now marked to be kept");
        s.undo(first.id);
        QVERIFY(!s.plan("review close", closing).fallsShort);
    }

    void aCampaignIsLimitedToAProjectOrGroup() {
        TeamScene s;
        const auto taken = [&s](const QString& option, const QString& id) {
            QStringList ids;
            for (const Step& step : s.plan("retire start", s.with({{"--to", {s.live}}, {option, {id}}})).steps) {
                ids << (step.item.kind() == Kind::Workbook ? QStringList{step.name} : QStringList());
            }
            ids.sort();
            return ids;
        };
        QCOMPARE(taken("--in", s.team), (QStringList{"Budget", "Forecast"}));
        QCOMPARE(taken("--group", s.analysts), QStringList());
        const Plan warnings = s.plan("reclaim start", s.warning(s.outsider).set(input::ofGroup, s.cached(s.analysts)));
        QVERIFY(warnings.steps.isEmpty());
    }

    void aReviewIsGroupedAndFoldsWhatRepeatsTheDefaults() {
        TeamScene s;
        runToEnd(startReview(s.site.get(), "Q1", s.team, {}, {}));
        const Report grantees = granteesReport(s.database(), "Q1");
        QCOMPARE(columnOf(grantees, "name"), (QStringList{"All Users", "Analysts"}));
        QCOMPARE(columnOf(grantees, "risky"), (QStringList{"1", "0"}));
        QCOMPARE(columnOf(grantees, "lines"), (QStringList{"1", "6"}));
        const Report folded = reviewLinesReport(s.database(), "Q1", {.granteeId = s.analysts, .isFolded = true});
        QCOMPARE(columnOf(folded, "folded", {{"scope", "workbook"}}), QStringList{"4"});
        QCOMPARE(folded.table.rows.size(), 2);
    }

    void aCampaignAndAReviewFromBeforeTheseColumnsAreFinished() {
        TeamScene s;
        s.apply(
            s.plan("retire start", s.with({{"--to", {s.live}}, {"--only", {s.forecast}}}).setTexts("--wait", {"0"})));
        runToEnd(startReview(s.site.get(), "Q1", s.team, {}, {}));
        for (const QString column :
             {"retirements kind", "retirements was_named", "review_lines owner", "review_lines last_used_at",
              "review_lines is_unused", "review_lines risk", "review_lines repeats", "review_decisions recorded_by",
              "reviews signed_off_by", "reviews closed_by"}) {
            s.database().run(
                QString("ALTER TABLE %1 DROP COLUMN %2").arg(column.section(' ', 0, 0), column.section(' ', 1)));
        }
        s.database().run("PRAGMA main.user_version = 12");
        s.reopen();

        QCOMPARE(outcome(s.apply(s.plan("retire finish", {}))), "done done");
        const Cli cli(s);
        QCOMPARE(cli.run({"review", "decide", "Q1", "--grantee", "All Users", "revoke", "--by", "Ann"}).exit, 0);
        QCOMPARE(cli.run({"review", "decide", "Q1", "--grantee", "Analysts", "keep", "--by", "Ann"}).exit, 0);
        QCOMPARE(cli.run({"review", "close", "Q1", "-o", s.folder.filePath("evidence"), "--signed-off-by", "The <b>oss",
                          "--yes"})
                     .exit,
                 0);
        const QString summary =
            QString::fromUtf8(readFile(s.folder.filePath("evidence/review.html"))).section("changes.csv", 0, 0);
        VERIFY_HOLDS(summary, "The &lt;b&gt;oss");
        VERIFY_HOLDS(summary, "Ann (recorded by ");
        VERIFY_HOLDS(summary, "<td>All Users<td>Team<td>View");
    }
};

TABWARDEN_SUITE(TeamTest)

} // namespace tw::test

#include "teamtest.moc"
