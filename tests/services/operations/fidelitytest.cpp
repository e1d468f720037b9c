#include "services/audit/audit.h"
#include "services/audit/policy.h"
#include "services/core/log.h"
#include "services/support/doctor.h"
#include "tests/support/cli.h"
#include "tests/support/colleague.h"
#include "tests/support/furnishedscene.h"
#include "tests/support/suite.h"

namespace tw::test {
namespace {

QString verdictOn(const Rig& rig, const QString& rule, const QString& id) {
    const auto results = runAudits(rig.database(), {}, {rule});
    if (columnOf(auditReport(results), "id").contains(id)) {
        return "found";
    }
    return auditReport(results).incomplete ? "unknown" : "clear";
}

} // namespace

class FidelityTest : public QObject {
    Q_OBJECT

private slots:
    void aRefreshIsNeverFullByGuessWhereTheTasksAreIncremental() {
        UpkeepScene s;
        const Cli cli(s);
        QCOMPARE(cli.run({"refresh", "datasource", s.ledger, "--yes"}).exit, 2);
        QCOMPARE(s.where("jobs", "title", "Ledger").size(), 0);
        QCOMPARE(cli.run({"refresh", "datasource", s.ledger, "--incremental", "--yes"}).exit, 0);
        QCOMPARE(s.where("jobs", "title", "Ledger").value(0)["jobType"], "increment_extracts");

        const Plan plan = s.preview("refresh", s.with({{"ID", {s.budget}}}));
        VERIFY_HOLDS(plan.steps[0].summary, "full refresh");
        s.change("tasks/extractRefreshes", s.where("tasks/extractRefreshes", "workbook/id", s.budget)[0].id(),
                 {{"type", "IncrementExtractTask"}});
        QCOMPARE(outcome(s.apply(plan)), "conflict");
    }

    void anOldServerRefreshesIncrementallyByTheTaskAndKeepsThatTask() {
        Rig rig({.workbooks = 12, .cloud = false, .apiVersion = "3.14", .listLag = {}, .jobTime = {}});
        QString source;
        QString task;
        rig.server.edit([&](Content& content) {
            source = addItem(content, "datasources",
                             {.fields = {{"name", "Ledger"},
                                         {"project/id", addProject(content, "Books")},
                                         {"owner/id", content.adminId},
                                         {"hasExtracts", "true"}}});
            task = addItem(content, "tasks/extractRefreshes",
                           {.fields = {{"datasource/id", source},
                                       {"type", "IncrementExtractTask"},
                                       {"consecutiveFailedCount", "5"},
                                       {"schedule/id", content["schedules"].items().first().id()}}});
        });
        rig.sync({"datasources", "extract_refresh_tasks", "schedules"});
        const Cli cli(rig);
        rig.requests();
        QCOMPARE(cli.run({"refresh", "datasource", source, "--incremental", "--yes"}).exit, 0);
        QCOMPARE(rig.requests("^POST .*/sites/").filter(task + "/runNow").size(), 1);
        VERIFY_HOLDS(cli.run({"task", "restart", task, "--yes"}).err, "can only schedule a full refresh");
        QCOMPARE(rig.requests("^(PUT|DELETE)"), QStringList());
    }

    void aProjectKeepsItsParentOnAnOldServer() {
        Rig rig({.workbooks = 2, .cloud = false, .apiVersion = "3.14", .listLag = {}});
        QString parent;
        QString inner;
        rig.server.edit([&](Content& content) {
            parent = addProject(content, "Outer");
            inner = addProject(content, "Inner", parent);
        });
        rig.sync({"projects"});
        QCOMPARE(Cli(rig).run({"project", "update", inner, "--description", "Ours", "--yes"}).exit, 0);
        QCOMPARE(rig.truth("projects", inner)["parentProjectId"], parent);
    }

    void aPulseMetricIsAReader() {
        FurnishedScene s;
        s.sync();
        QCOMPARE(verdictOn(s, "orphaned-sources", s.nextLedger), "found");
        const Plan fix = s.plan("delete", s.with({{"ID", {s.nextLedger}}}));
        s.server.edit([&](Content& content) {
            for (int index = 0; index < 120; ++index) {
                addItem(content, "pulse", {.fields = {{"name", "Other"}, {"datasource", s.ledger}}});
            }
            addItem(content, "pulse", {.fields = {{"name", "Takings"}, {"datasource", s.nextLedger}}});
        });
        QVERIFY(!s.apply(fix).steps[0].wentWell());
        s.sync();
        QCOMPARE(verdictOn(s, "orphaned-sources", s.nextLedger), "clear");
        const Cli cli(s);
        QVERIFY(cli.run({"impact", "datasource", s.nextLedger}).column("name").contains("Takings"));
        VERIFY_HOLDS(cli.run({"delete", "datasource", s.nextLedger}).out, "Takings");
    }

    void aWorkbookThatLineageLacksMayBeAReaderUnlessItsConnectionsRuleThatOut() {
        const FurnishedScene s;
        s.database().run("UPDATE lineage_rows SET luid = NULL WHERE luid = ?", {s.report});
        QCOMPARE(verdictOn(s, "orphaned-sources", s.nextLedger), "unknown");
        s.database().run("UPDATE workbook_connections_rows SET type = 'postgres' WHERE parent_id = ?", {s.report});
        QCOMPARE(verdictOn(s, "orphaned-sources", s.nextLedger), "found");
        s.database().run("DELETE FROM fetched WHERE stream = 'workbook_connections' AND parent_id = ?", {s.report});
        QCOMPARE(verdictOn(s, "orphaned-sources", s.nextLedger), "unknown");
    }

    void pulseThatIsOffIsNoneAndPulseThatFailsIsUnknown() {
        FurnishedScene s;
        s.server.setMishaps({refusing("pulse", 403004)});
        QCOMPARE(s.sync(), QStringList{"pulse_metrics: failed"});
        QCOMPARE(verdictOn(s, "orphaned-sources", s.nextLedger), "unknown");
        s.server.setMishaps({});
        s.server.edit([](Content& content) { content.hasPulse = false; });
        QCOMPARE(s.sync(), QStringList());
        QCOMPARE(verdictOn(s, "orphaned-sources", s.nextLedger), "found");
    }

    void withoutUsageStatisticsTheGrowthOfViewCountsTellsUse() {
        Rig rig({.workbooks = 12, .cloud = false, .listLag = {}});
        QString book;
        rig.server.edit([&](Content& content) {
            content.hasUsageStatistics = false;
            book = addWorkbook(content, "Old", addProject(content, "Attic"), content.adminId);
            content["workbooks"].find(book)->fields.insert(
                {{"createdAt", "2020-01-01T00:00:00Z"}, {"updatedAt", "2020-01-01T00:00:00Z"}});
            content["views"].edit().last().fields["usage/totalViewCount"] = "4";
        });
        QCOMPARE(rig.sync(), QStringList());
        QCOMPARE(verdictOn(rig, "stale", book), "unknown");
        rig.database().run("UPDATE view_counts SET same_since = '2021-01-01T00:00:00Z'");
        QCOMPARE(verdictOn(rig, "stale", book), "found");
        rig.server.edit([](Content& content) { content["views"].edit().last().fields["usage/totalViewCount"] = "5"; });
        rig.sync();
        QCOMPARE(verdictOn(rig, "stale", book), "clear");
    }

    void collectionsPastTheFirstPageHoldBackOnlyTheirOwner() {
        Scene s;
        s.server.edit([&](Content& content) {
            for (int index = 0; index <= 100; ++index) {
                addItem(content, "collections",
                        {.fields = {{"name", "Pack " + QString::number(index)},
                                    {"owner/id", index < 100 ? s.successor : s.analyst}}});
            }
        });
        const Cli cli(s);
        const Ran held = cli.run({"offboard", s.analyst, "--to", s.successor, "--remove", "--yes"});
        VERIFY_HOLDS(held.out + held.err, "Pack 100");
        QCOMPARE(s.truth("users", s.analyst).id(), s.analyst);
        QCOMPARE(cli.run({"offboard", s.outsider, "--to", s.successor, "--remove", "--yes"}).exit, 0);
        QCOMPARE(s.truth("users", s.outsider).id(), QString());
    }

    void aNewUserGetsTheWayToSignIn() {
        Scene s;
        const Cli cli(s);
        const auto made = [&s](const Ran& ran) { return s.truth("users", ran.column("id").value(0)); };
        const QString file = s.file("users.csv", "ann@larkspur.example,,Ann,Viewer,None,no,,saml\n");
        QCOMPARE(made(cli.run({"user", "import", file, "--yes"}))["authSetting"], "SAML");
        QString okta;
        s.server.edit([&](Content& content) {
            addItem(content, "providers", {.fields = {{"name", "Entra"}}});
            okta = addItem(content, "providers", {.fields = {{"name", "Okta"}}});
        });
        const QStringList add{"user", "add", "bo@larkspur.example", "--role", "Viewer", "--yes"};
        VERIFY_HOLDS(cli.run(add).out, "--identity-provider");
        VERIFY_HOLDS(cli.run(add + QStringList{"--identity-provider", "Octa"}).err, "Entra, Okta");
        QCOMPARE(made(cli.run(add + QStringList{"--identity-provider", "okta"}))["idpConfigurationId"], okta);
    }

    void thePreviewOfANewUserKnowsWhoIsThereAlready() {
        Scene s;
        const auto adding = [&s](const QString& name, const QString& role) {
            return s.preview("user add",
                             s.with({{"--group", {s.analysts}}}).setTexts("NAME", {name}).setTexts("--role", {role}));
        };
        const Record outsider = s.cached(s.outsider);
        const QString role = outsider[field::siteRole];
        QCOMPARE(adding(outsider.name(), "Unlicensed").steps.first().status, StepStatus::Conflict);
        const Plan again = adding(outsider.name(), role);
        QCOMPARE(again.steps.first().warning, "");
        QCOMPARE(outcome(s.apply(again)), "skipped done");
        VERIFY_HOLDS(Cli(s).run({"user", "add", "Ann Lee", "--role", "Viewer"}).err, "email address");

        s.server.edit([](Content& content) { addUser(content, "gone@larkspur.example", "Viewer"); });
        s.sync({"users"}, Depth::Full);
        const QString gone = s.named("users", "gone@larkspur.example").id();
        s.server.edit([&gone](Content& content) { content.remove("users", {gone}); });
        QCOMPARE(adding("gone@larkspur.example", "Viewer").steps.first().status, StepStatus::Planned);
    }

    void anErrorThatCameWithAWriteIsNoFailure() {
        Scene s;
        Mishap mishap = refusing("^POST .*/users[?]", 400003, 1);
        mishap.edit = [](Content& content) { addUser(content, "bo@larkspur.example", "Viewer"); };
        s.server.setMishaps({mishap});
        QCOMPARE(outcome(s.apply(s.plan(
                     "user add", Inputs().setTexts("NAME", {"bo@larkspur.example"}).setTexts("--role", {"Viewer"})))),
                 "done");
    }

    void aStreamThatAConnectedAppIsRefusedHasFailedAndNamesTheScope() {
        Scene s;
        s.connection.method = SignInMethod::ConnectedApp;
        s.connection.scopes = {"tableau:content:read"};
        s.reopen();
        QCOMPARE(s.sync({"data_alerts"}), QStringList{"data_alerts: failed"});
        VERIFY_HOLDS(statusOf(s.database(), stream(Kind::DataAlert)).detail, "tableau:data_driven_alerts:read");
    }

    void anAddressThatRefusesInJsonIsNoTableau() {
        Rig rig;
        rig.server.setMishaps(
            {{.match = ".", .answer = {401, R"({"message":"Unauthorized"})", "application/json"}, .times = 100}});
        QCOMPARE(errorOf([&] { rig.sync(); }).fault(), Fault::NotTableau);
    }

    void theDoctorTriesWhatIsUnverifiedAndListsTheRest() {
        Rig rig({.workbooks = 60, .listLag = {}});
        const auto resultOf = [&rig](const QString& check) {
            return columnOf(runToEnd(examineSite(&rig.site->session(), {})), "result", {{"check", check}}).join(' ');
        };
        QCOMPARE(resultOf("a daily task is listed with its hours"), "ok");
        QCOMPARE(resultOf("an administrator is shown every Pulse metric"), "untried");
        rig.server.edit([](Content& content) {
            for (Item& task : content["tasks/extractRefreshes"].edit()) {
                task.intervals = {{"interval", {{"weekDay", "Monday"}}}};
            }
        });
        QCOMPARE(resultOf("a daily task is listed with its hours"), "differs");
    }

    void theKeptLogHasTheDecisionsAndNoNameOrSecret() {
        keepLog();
        UpkeepScene s;
        const Plan tagged = s.apply(s.plan("tag add", s.with({{"ID", {s.budget}}}).setTexts("TAG", {"layoffs"})));
        s.undo(tagged.id);
        s.apply(s.plan("connection update", UpkeepScene::rotation("a long password")));
        const QString log = keptLog();
        VERIFY_HOLDS(log, "tabwarden.sync: workbooks complete");
        VERIFY_HOLDS(log, s.budget + " is found still to do");
        for (const char* word : {"Budget", "layoffs", "svc_books", "db.example", "a long password", demo::secret,
                                 "demo-session", "127.0.0.1"}) {
            QVERIFY2(!log.contains(word), word);
        }
    }

    void aFlowThatCameSinceTheSyncAndHasNoLineageIsAReader() {
        FurnishedScene s;
        s.sync();
        s.server.edit([&](Content& content) {
            Item flow{
                .fields = {{"name", "Month end"}, {"project/id", s.q4}, {"owner/id", s.leaver}, {"fileType", "tfl"}}};
            flow.connections = {{.fields = {{"id", demo::newLuid()}, {"type", "tableau-server-site"}}}};
            flow.revisions = {
                R"({"nodes":{"a":{"nodeType":".v2019_3_1.LoadSqlProxy","connectionAttributes":{"datasourceName":"Ledger 2"}}}})"};
            addItem(content, "flows", flow);
        });
        const Cli cli(s);
        VERIFY_HOLDS(cli.run({"delete", "datasource", s.nextLedger}).out, "Month end");
        const Ran overwrite = cli.run({"publish", s.file("Ledger 2.tds", FurnishedScene::ledgerFile({"Other"})),
                                       "--project", s.cached(s.nextLedger)[field::projectId], "--overwrite"});
        VERIFY_HOLDS(overwrite.out, "possibly “Month end”");
    }

    void aDailyTaskThatLacksItsHoursIsMendedByAnUpdate() {
        UpkeepScene s;
        s.server.edit([&](Content& content) {
            Item& task = *content["tasks/extractRefreshes"].find(s.task);
            task.fields.insert({{"schedule/frequency", "Daily"}, {"schedule/frequencyDetails/start", "06:00:00"}});
            task.intervals.clear();
        });
        s.sync({"extract_refresh_tasks"});
        const Ran ran = Cli(s).run({"task", "update", s.task, "--every", "daily", "--at", "06:00", "--yes"});
        QCOMPARE(ran.column("status"), QStringList{"done"});
        VERIFY_HOLDS(ran.out, "every hour");
        QCOMPARE(s.truth("tasks/extractRefreshes", s.task).intervals.front().attribute("hours"), "24");
    }

    void aRuleAboutFilesIsUnknownUntilTheyHaveBeenRead() {
        Scene s;
        s.sync();
        for (const char* rule : {"unused-fields", "local-files", "idle-user-filters"}) {
            QCOMPARE(verdictOn(s, rule, s.budget), "unknown");
        }
    }
};

TABWARDEN_SUITE(FidelityTest)

} // namespace tw::test

#include "fidelitytest.moc"
