#include "tests/support/rig.h"
#include "tests/support/suite.h"

#include <QRegularExpression>

namespace tw::test {

class SyncTest : public QObject {
    Q_OBJECT

private slots:
    void mirrorsCloudAndServer() {
        Rig cloud({.workbooks = 60, .pageSize = 25});
        QCOMPARE(cloud.sync(), QStringList());
        QCOMPARE(cloud.differences(), QStringList());
        COMPARE_ENUM(statusOf(cloud.database(), stream(Kind::Schedule)).state, StreamState::Unavailable);
        QCOMPARE(cloud.sql("SELECT DISTINCT source FROM usage"), QStringList{"admin_insights"});
        QCOMPARE(cloud.sql("SELECT count(*) FROM changes"), QStringList{"0"});
        QCOMPARE(siteSettings(cloud.database())["name"].toString(), "Larkspur Outfitters");

        Rig server({.workbooks = 20, .cloud = false, .apiVersion = "3.19"});
        QCOMPARE(server.sync(), QStringList());
        QCOMPARE(server.differences(), QStringList());
        QCOMPARE(server.all("schedules").size(), 3);
        QCOMPARE(server.sql("SELECT DISTINCT source FROM usage"), QStringList{"usage_stats"});
        VERIFY_HOLDS(statusOf(server.database(), stream(Kind::GroupSet)).detail, "3.22");
    }

    void usageWaitsForTheProjectsAmongWhichAdminInsightsIs() {
        for (const QStringList& only : {QStringList{"projects", "usage"}, QStringList{"usage"}}) {
            Rig rig;
            rig.server.setMishaps({{.match = "^GET .*/projects[?]", .kind = Mishap::Kind::Drop, .times = 3}});
            QCOMPARE(rig.sync(only), QStringList());
            QCOMPARE(rig.sql("SELECT DISTINCT source FROM usage"), QStringList{"admin_insights"});
        }
    }

    void readsEachActivityFileOnce() {
        Rig rig;
        QCOMPARE(rig.sync({"activity_events"}), QStringList());
        QCOMPARE(rig.all("activity_events").size(), 14 * 20);
        rig.requests();
        rig.sync({"activity_events"});
        QCOMPARE(rig.requests("log-files"), QStringList());
        rig.sync({"activity_events"}, Depth::Full);
        QCOMPARE(rig.all("activity_events").size(), 14 * 20);

        rig.secrets.cloudManager = "wrong-token";
        rig.reopen();
        QCOMPARE(rig.sync({"users", "activity_events"}), QStringList{"activity_events: failed"});
    }

    void eachDepthAsksForNoMoreThanItNeeds() {
        Rig rig;
        rig.sync();
        const Record source = rig.all("datasources").last();
        rig.change("datasources", source.id(), {{"name", "Renamed"}});
        rig.requests();
        rig.sync({}, Depth::Quick);
        QCOMPARE(rig.named("datasources", "Renamed").id(), source.id());
        const QStringList quick = rig.requests();
        QCOMPARE(quick.filter("/connections").size(), 1);
        QCOMPARE(quick.filter(QRegularExpression(R"(/workbooks\?(?!.*(filter=updatedAt|pageSize=1&)))")),
                 QStringList());

        rig.sync();
        QCOMPARE(rig.requests("/connections"), QStringList());
        rig.database().run("UPDATE fetched SET fetched_at = '2020-01-01T00:00:00Z' WHERE parent_id = ?", {source.id()});
        rig.sync();
        QCOMPARE(rig.requests("/connections").size(), 1);
        rig.sync({}, Depth::Full);
        QCOMPARE(rig.requests("datasources/.*/connections").size(), rig.all("datasources").size());
    }

    void aQuickSyncLooksForDueItemsAgainOnceSomethingHasChanged() {
        Rig rig({.workbooks = 60, .listLag = {}});
        rig.sync();
        const auto settle = [&rig] {
            rig.sync({}, Depth::Quick);
            rig.sync({}, Depth::Quick);
            rig.requests();
            return !statusOf(rig.database(), stream(Kind::Permission)).settledAt.isEmpty();
        };
        QVERIFY(settle());
        const QString id = rig.freeWorkbook().id();
        rig.change("workbooks", id, {{"name", "Renamed"}});
        rig.sync({}, Depth::Quick);
        QCOMPARE(rig.requests(id + "/(permissions|connections)").size(), 2);

        QVERIFY(settle());
        rig.site->cache()
            .write([id](Store& store) { store.forgetChildren(stream(Kind::Permission), id); })
            .waitForFinished();
        rig.sync({}, Depth::Quick);
        QCOMPARE(rig.requests(id + "/permissions").size(), 1);
    }

    void aQuickSyncOfALargeSiteReadsTheTasksOnlyAfterAFailure() {
        Rig rig;
        rig.server.edit([](Content& content) {
            const Item task = content["tasks/extractRefreshes"].items().first();
            for (int count = 0; count < 5000; ++count) {
                Item copy = task;
                copy.fields["id"] = QString("task-%1").arg(count);
                content["tasks/extractRefreshes"].add(copy);
            }
        });
        rig.sync();
        rig.database().run("UPDATE jobs_rows SET ended_at = '2020-01-01T00:00:00Z' WHERE status = 'Failed'");
        const auto readsTasks = [&rig] {
            rig.requests();
            rig.sync({}, Depth::Quick);
            return !rig.requests("/tasks/extractRefreshes").isEmpty();
        };
        QVERIFY(!readsTasks());
        rig.server.edit([](Content& content) {
            content["jobs"].add(
                {.fields = {{"id", "job-new"}, {"status", "Failed"}, {"createdAt", isoNow()}, {"endedAt", isoNow()}}});
        });
        QVERIFY(readsTasks());
    }

    void aQuickSyncNoticesADeletionByItsCount() {
        Rig rig;
        rig.sync();
        const QString id = rig.all("workbooks").first().id();
        rig.server.edit([&](Content& content) { content.remove("workbooks", {id}); });
        rig.sync({}, Depth::Quick);
        QCOMPARE(rig.differences(), QStringList());
    }

    void recordsWhatChanged() {
        Rig rig;
        rig.sync();
        const QList<Record> books = rig.all("workbooks");
        rig.change("workbooks", books[0].id(), {{"name", "New <name>"}});
        rig.server.edit([&](Content& content) {
            content.remove("workbooks", {books[1].id()});
            content["users"].add({.fields = {{"id", "u-new"}, {"name", "newcomer"}}});
        });
        rig.sync();
        rig.sync();
        QCOMPARE(rig.sql("SELECT change, name, before FROM changes WHERE kind IN ('workbook', 'user') AND field IS NOT "
                         "'updated_at' ORDER BY change"),
                 QStringList(
                     {"added|newcomer|", "changed|New <name>|" + books[0].name(), "removed|" + books[1].name() + '|'}));
    }

    void readsAgainAfterPassingFaults() {
        Rig rig;
        rig.server.setMishaps({gatewayPage("/users\\?", 502, 2),
                               gatewayPage("/projects", 200),
                               {.match = "/views", .kind = Mishap::Kind::LoseReply},
                               {.match = "/jobs", .answer = {.body = "<tsResponse><backgroundJobs>"}},
                               throttling("connections", "0")});
        QCOMPARE(rig.sync(), QStringList());
        QCOMPARE(rig.differences(), QStringList());
    }

    void aFailedStreamKeepsItsRowsAndSparesTheOthers() {
        Rig rig({.workbooks = 30, .pageSize = 20});
        rig.sync();
        const qsizetype views = rig.all("views").size();
        rig.change("users", rig.all("users").last().id(), {{"name", "renamed"}});
        rig.server.setMishaps({refusing("/views.*pageNumber=2", 403004)});
        QCOMPARE(rig.sync({"users", "views"}), QStringList{"views: failed"});
        QCOMPARE(rig.all("views").size(), views);
        QVERIFY(!rig.named("users", "renamed").isNull());
        VERIFY_HOLDS(coverageOf(rig.database(), streams({Kind::View})).caveat, "403004");
    }

    void givesUpOnAServerThatHangs() {
        Rig rig;
        rig.connection.timeout = Milliseconds(400);
        rig.reopen();
        rig.server.setMishaps({{.match = "/jobs", .kind = Mishap::Kind::Hang, .times = 100}});
        QCOMPARE(rig.sync({"jobs"}), QStringList{"jobs: failed"});
        VERIFY_HOLDS(statusOf(rig.database(), stream(Kind::Job)).detail, "did not answer in time");
    }

    void anOverstatedTotalEndsAndSaysSo() {
        Rig rig({.workbooks = 12, .pageSize = 5, .overstated = {{"workbooks", 1'000'000}}});
        QCOMPARE(rig.sync({"workbooks"}), QStringList{"workbooks: partial"});
        QCOMPARE(rig.all("workbooks").size(), 12);
        QVERIFY(rig.requests("/workbooks").size() < 40);
    }

    void aRowThatSlipsBetweenPagesIsNotTakenForDeleted() {
        Rig rig({.workbooks = 12, .pageSize = 5});
        rig.sync({"workbooks"});
        const Record first = rig.all("workbooks").first();
        rig.server.setMishaps(
            {{.match = "/workbooks.*pageNumber=2", .kind = Mishap::Kind::Edit, .edit = [&](Content& content) {
                  Item twin = *content["workbooks"].find(first.id());
                  twin.fields["id"] = "twin";
                  content.remove("workbooks", {first.id()});
                  content["workbooks"].add(twin);
              }}});
        rig.sync({"workbooks"});
        QCOMPARE(rig.sql("SELECT id FROM changes WHERE change = 'removed' AND id != '" + first.id() + "'"),
                 QStringList());
        rig.sync();
        QCOMPARE(rig.differences(), QStringList());
    }

    void aCancelledSyncGoesOnFromWhereItWas() {
        Rig rig({.workbooks = 120});
        rig.sync({"workbooks", "flows"});
        std::stop_source stop;
        const SyncOptions options{.only = streams({Kind::WorkbookConnection}),
                                  .onProgress = [&](const SyncProgress& progress) {
                                      if (progress.streamDone >= 90) {
                                          stop.request_stop();
                                      }
                                  }};
        COMPARE_ENUM(errorOf([&] { runToEnd(syncSite(rig.site.get(), options, stop.get_token())); }).fault(),
                     Fault::Cancelled);
        QVERIFY(statusOf(rig.database(), stream(Kind::WorkbookConnection)).isIncomplete());
        rig.reopen();
        rig.requests();
        QCOMPARE(rig.sync({"workbook_connections"}), QStringList());
        QVERIFY(rig.requests("/connections").size() < 60);
        QCOMPARE(rig.all("workbook_connections").size(), 124);
    }
};

TABWARDEN_SUITE(SyncTest)

} // namespace tw::test

#include "synctest.moc"
