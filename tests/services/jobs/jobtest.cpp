#include "services/jobs/follow.h"
#include "services/jobs/insight.h"
#include "services/operations/refreshes/refreshes.h"
#include "services/tableau/rows.h"
#include "tests/support/cli.h"
#include "tests/support/suite.h"

namespace tw::test {
namespace {

const demo::Options quickJobs{.workbooks = 12, .jobTime = Milliseconds(50)};

Record extractOf(const Rig& rig) {
    return rig.all("datasources", "has_extracts", true).first();
}

QString start(const Rig& rig, const Record& item) {
    return jobStartedBy(rig.apply(runToEnd(planRun(rig.site.get(), {item}, RefreshType::LikeItsTasks, {}))).steps[0]);
}

JobState follow(const Rig& rig, const QString& id, int milliseconds = 20'000) {
    return runToEnd(followJob(rig.site.get(), id, Milliseconds(milliseconds), {}));
}

} // namespace

class JobTest : public QObject {
    Q_OBJECT

private slots:
    void eachEndingIsToldApart() {
        Rig rig(quickJobs);
        rig.sync({"datasources", "flows", "flow_tasks"});
        const Record source = extractOf(rig);
        COMPARE_ENUM(follow(rig, start(rig, source)).outcome, JobOutcome::Succeeded);
        COMPARE_ENUM(follow(rig, start(rig, rig.all("flows").first())).outcome, JobOutcome::Succeeded);
        COMPARE_ENUM(follow(rig, start(rig, rig.all("flow_tasks").first())).outcome, JobOutcome::Succeeded);
        rig.server.edit([&](Content& content) { content["datasources"].find(source.id())->notes = "No <route>"; });
        QCOMPARE(follow(rig, start(rig, source)).notes, "No <route>");
        const QString purged = start(rig, source);
        rig.server.edit([&](Content& content) { content.remove("jobs", {purged}); });
        COMPARE_ENUM(follow(rig, purged).outcome, JobOutcome::Unknown);
        QCOMPARE(rig.sql("SELECT outcome FROM started_jobs").join(' '), "succeeded succeeded succeeded failed unknown");
        VERIFY_HOLDS(errorOf([&] { start(rig, rig.all("datasources", "has_extracts", false).first()); }).message(),
                     "live connection");
    }

    void aRefreshIsSentOnceAndAQueuedOneIsJoined() {
        Rig rig({.workbooks = 12, .jobTime = Milliseconds(60'000)});
        rig.sync({"datasources"});
        rig.server.setMishaps({{.match = "^POST.*/refresh", .kind = Mishap::Kind::LoseReply}});
        const QString id = start(rig, extractOf(rig));
        QCOMPARE(rig.requests("^POST.*/refresh").size(), 1);
        QCOMPARE(start(rig, extractOf(rig)), id);
        QCOMPARE(rig.sql("SELECT status FROM journal"), QStringList({"done", "skipped"}));
        COMPARE_ENUM(follow(rig, id, 100).outcome, JobOutcome::TimedOut);
        QCOMPARE(outcome(rig.apply(planCancelJobs(rig.all("started_jobs")))), "done");
        COMPARE_ENUM(follow(rig, id).outcome, JobOutcome::Cancelled);

        rig.patience = Milliseconds(10);
        rig.server.setMishaps({gatewayPage("^POST.*/refresh", 504)});
        rig.requests();
        const Plan lost = rig.apply(runToEnd(planRun(rig.site.get(), {extractOf(rig)}, RefreshType::Full, {})));
        QCOMPARE(outcome(rig.apply(lost)), "unknown");
        QCOMPARE(rig.requests("^POST.*/refresh").size(), 1);
    }

    void followingGoesOnAfterARestart() {
        Rig rig({.workbooks = 12, .jobTime = Milliseconds(60'000)});
        rig.sync({"datasources"});
        const Cli cli(rig);
        const auto process = cli.start({"refresh", "datasource", extractOf(rig).id(), "--yes"});
        rig.waitForRequest("^GET.*/jobs/");
        process->kill();
        process->waitForFinished();
        rig.server.edit([](Content& content) { content["jobs"].edit().last().due.setRemainingTime(0); });
        QCOMPARE(cli.run({"job", "wait"}).column(field::outcome), QStringList{"succeeded"});
        QCOMPARE(cli.run({"job", "wait"}).rows().size(), 0);
        QCOMPARE(rig.requests("^POST.*/refresh"), QStringList());
    }

    void bridgeIsNotDoneAtCodeZeroAndUnqueryableJobsAreLookedUp() {
        Rig rig(quickJobs);
        rig.sync({"datasources"});
        const Record source = extractOf(rig);
        rig.server.setMishaps({refusing("^GET.*/jobs/", 400031)});
        COMPARE_ENUM(follow(rig, start(rig, source)).outcome, JobOutcome::Succeeded);
        rig.server.setMishaps({});
        rig.change("datasources", source.id(), {{"useRemoteQueryAgent", "true"}});
        VERIFY_HOLDS(follow(rig, start(rig, source), 500).notes, "Bridge client");
    }

    void readsFinishCodes() {
        const auto outcomeOf = [](const QByteArray& xml) {
            return outcomeName(jobFrom(parseXml("<tsResponse><job id='1' " + xml + "</job></tsResponse>")).outcome);
        };
        QCOMPARE(outcomeOf("finishCode='1'>"), "queued");
        QCOMPARE(outcomeOf("completedAt='x' finishCode='3'>"), "succeeded");
        QCOMPARE(outcomeOf("completedAt='x'>"), "unknown");
        QCOMPARE(outcomeOf("completedAt='x' finishCode='0'><statusNotes><statusNote type='ErrorInfo'/></statusNotes>"),
                 "failed");
        if (const std::optional<QByteArray> reply = recorded("rest/job_get_by_id_failed_workbook.xml")) {
            COMPARE_ENUM(jobFrom(parseXml(*reply)).outcome, JobOutcome::Failed);
            QCOMPARE(jobFrom(parseXml(*reply)).targetId.size(), 36);
            QCOMPARE(pageFrom(stream(Kind::Webhook), *recorded("rest/webhook_get.xml")).records.first()[field::event],
                     "webhook-source-event-datasource-created");
        }
    }

    void failuresAreGroupedByCause() {
        QCOMPARE(causeOf("Login failed for user 'a' at 10:02"), causeOf("Login  failed for user 'b' at 11:30"));
        Rig rig({.workbooks = 200});
        rig.sync({"jobs"});
        runToEnd(fetchFailureNotes(rig.site.get(), {}, {}));
        const QStringList causes = columnOf(failuresReport(rig.database()), "cause");
        QVERIFY(causes.size() > 1 && causes.size() <= 3);
    }

    void anItemThatHasRunWellSinceCountsAsRecovered() {
        Rig rig({.workbooks = 200});
        rig.sync({"jobs"});
        runToEnd(fetchFailureNotes(rig.site.get(), {}, {}));
        const auto recovered = [&rig] { return columnOf(failuresReport(rig.database()), "recovered").join(QString()); };
        rig.database().run("INSERT INTO started_jobs_rows (id, target_id, outcome, started_at, ended_at) "
                           "SELECT 'j', min(target_id), 'succeeded', '2000', '2000' FROM job_notes");
        QCOMPARE(recovered(), QString());
        rig.database().run("UPDATE started_jobs_rows SET ended_at = '3000'");
        VERIFY_HOLDS(recovered(), "1");
    }
};

TABWARDEN_SUITE(JobTest)

} // namespace tw::test

#include "jobtest.moc"
