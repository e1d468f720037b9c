#include "services/baselines/comparebaseline.h"
#include "services/baselines/takebaseline.h"
#include "services/cache/owndownloads.h"
#include "services/core/text.h"
#include "services/core/wholefile.h"
#include "services/exports/viewbatch.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"

#include <QDirIterator>

namespace tw::test {
namespace {

Report takeOf(const Rig& rig, const QList<Record>& views, bool replaces = false) {
    return runToEnd(takeBaseline(rig.site.get(), {"b", views, {}, replaces}, [](qint64, qint64) {}, {}));
}

Mishap sending(const Record& view, const QByteArray& csv) {
    return {.match = view.id() + "/allData",
            .answer = {200, "--x\r\nX-Tableau-Sheet-Name: One\r\n\r\n" + csv + "\r\n--x--\r\n", "multipart/form-data"}};
}

} // namespace

class BaselineTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { qputenv("TABWARDEN_VIEW_CACHE_WAIT", "0"); }

    void aBaselineIsPrivateAndTellsWhatBecameOfEachView() {
        Rig rig;
        rig.sync({"projects", "workbooks", "views"});
        const QList<Record> views = rig.all("views").first(6);
        rig.server.setMishaps({sending(views[5], "\n")});
        QCOMPARE(columnOf(takeOf(rig, views), "status", {{"id", views[5].id()}}), QStringList{"empty"});
        QCOMPARE(rig.requests("allData.*maxAge=1&").size(), 6);
        const BaselineStore store(rig.cachePath());
        for (QDirIterator files(store.named("B").folder, QDir::Files);
             files.hasNext() && QSysInfo::kernelType() != "winnt";) {
            QVERIFY(!files.nextFileInfo().permission(QFile::ReadGroup) &&
                    !files.fileInfo().permission(QFile::ReadOther));
        }
        COMPARE_ENUM(errorOf([&] { WholeFile(store.named("b").folder + "/baseline.json"); }).fault(), Fault::BadInput);
        COMPARE_ENUM(errorOf([&] { takeOf(rig, views); }).fault(), Fault::BadInput);

        rig.server.edit([&views](Content& content) { content["views"].removeWhere("id", {views[4].id()}); });
        rig.server.setMishaps({sending(views[1], "<b>Other</b>\r\n1\r\n"), refusing(views[2].id(), 400081),
                               gatewayPage(views[3].id(), 403)});
        const BaselineComparison comparison =
            runToEnd(compareBaseline(rig.site.get(), {store.named("b")}, [](qint64, qint64) {}, {}));
        QStringList verdicts;
        for (const Record& view : views) {
            verdicts << columnOf(comparison.report(), "verdict", {{"id", view.id()}});
        }
        QCOMPARE(verdicts.join(' '), "same different broken unproven gone unproven");
        comparison.writeEvidence(rig.folder.filePath("evidence.html"));
        VERIFY_HOLDS(readFile(rig.folder.filePath("evidence.html")), "&lt;b&gt;Other");
        QCOMPARE(QDir(rig.cachePath() + ".baselines").entryList({"scratch*"}), QStringList());
    }

    void anIgnoredColumnThatNoViewHasIsNamed() {
        Rig rig;
        rig.sync({"workbooks", "views"});
        const Record view = rig.all("views").first();
        rig.server.setMishaps(QList<Mishap>(2, sending(view, "Region,Sales\r\nWest,1\r\n")));
        takeOf(rig, {view});
        const CompareWish wish{BaselineStore(rig.cachePath()).named("b"), {.ignored = {"SALES", "Slaes"}}};
        VERIFY_HOLDS(runToEnd(compareBaseline(rig.site.get(), wish, [](qint64, qint64) {}, {})).report().caveat,
                     "no view that was read has them: Slaes.");
    }

    void aReplacementInWhichEveryViewFailsKeepsTheEarlierBaseline() {
        Rig rig;
        rig.sync({"workbooks", "views"});
        takeOf(rig, rig.all("views").first(2));
        rig.server.setMishaps({refusing("allData", 400081)});
        VERIFY_HOLDS(takeOf(rig, rig.all("views").first(1), true).summary, "the earlier baseline was kept");
        QCOMPARE(BaselineStore(rig.cachePath()).named("b").views.size(), 2);
    }

    void anOlderSiteGivesOneSheetAndSaysSo() {
        Rig rig;
        rig.sync({"projects", "workbooks", "views"});
        takeOf(rig, rig.all("views", "sheet_type", "dashboard").first(1));
        Rig older({.workbooks = 12, .apiVersion = "3.27"});
        const CompareWish wish{.baseline = BaselineStore(rig.cachePath()).named("b"), .isOfOtherSite = true};
        const Report report = runToEnd(compareBaseline(older.site.get(), wish, [](qint64, qint64) {}, {})).report();
        QCOMPARE(columnOf(report, "verdict"), QStringList{"unproven"});
        QCOMPARE(report.table.cell(0, "detail"), "Only one sheet of this dashboard was seen.");
    }

    void eachValueAndSheetHasItsOwnFileAndAStoppedBatchGoesOn() {
        Rig rig;
        rig.sync({"projects", "workbooks", "views"});
        const QList<Record> views = rig.all("views", "sheet_type", "dashboard").first(3);
        const ViewBatch batch{
            {.allSheets = true}, rig.folder.filePath("out"), "{workbook}/{view}/{value} {sheet}", "Region"};
        std::stop_source stop;
        const OnProgress stopMidway = [&stop](qint64 done, qint64) {
            if (done == 2) {
                stop.request_stop();
            }
        };
        COMPARE_ENUM(
            errorOf([&] { runToEnd(exportViews(rig.site.get(), batch, views, stopMidway, stop.get_token())); }).fault(),
            Fault::Cancelled);
        rig.requests();
        const Report report = runToEnd(exportViews(rig.site.get(), batch, views, {}, {}));
        QCOMPARE(columnOf(report, "file", {{"status", "done"}}).size(), 27);
        QVERIFY(rig.requests("vf_Region").size() <= 7);
        const QByteArray orders =
            readFile(batch.folder + '/' + views[0][field::workbookName] + '/' + views[0].name() + "/EMEA Orders.csv");
        QVERIFY(orders.contains("EMEA") && !orders.contains("APAC"));
        QCOMPARE(columnOf(runToEnd(exportViews(rig.site.get(), batch, views, {}, {})), "file"),
                 columnOf(report, "file"));
        QCOMPARE(rig.requests("vf_Region").size(), 9);
        for (const char* pattern : {"{view}", "../{value}", "/{value}", "{value} {owner}"}) {
            COMPARE_ENUM(errorOf([pattern] { ViewBatch{.pattern = pattern, .each = "Region"}.check(); }).fault(),
                         Fault::BadInput);
        }
    }

    void onCloudAnExportWaitsForTheHoursBudget() {
        Rig rig;
        rig.sync({"workbooks", "views"});
        const QString user = runToEnd(rig.site->open({})).userId;
        rig.database().run(R"(WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)
                              INSERT INTO own_downloads (item_id, at, exported_by) SELECT 'other', ?, ? FROM n)",
                           {cloudExportsPerHour - 1, isoNow(), user});
        const Record view = rig.all("views").first();
        runToEnd(takeTurnToExport(rig.site.get(), view, {}));
        std::stop_source stop;
        connect(&rig.site->progress(), &Progress::changed, this, [&stop] { stop.request_stop(); });
        COMPARE_ENUM(errorOf([&] { runToEnd(takeTurnToExport(rig.site.get(), view, stop.get_token())); }).fault(),
                     Fault::Cancelled);
    }

    void ourExportsAreNoUseButAVisitBesideThemIs_data() {
        QTest::addColumn<bool>("areCounted");
        QTest::addColumn<int>("visits");
        for (const int visits : {0, 1, 2}) {
            QTest::addRow("counted, %d visits", visits) << true << visits;
            QTest::addRow("not counted, %d visits", visits) << false << visits;
        }
    }

    void ourExportsAreNoUseButAVisitBesideThemIs() {
        QFETCH(const bool, areCounted);
        QFETCH(const int, visits);
        Rig rig;
        rig.sync({"workbooks", "views", "usage"});
        const Record view = rig.all("views").first();
        Record usage = findRecord(rig.database(), {Kind::Usage, view[field::workbookId]});
        const QString before = usage[field::lastAccessedAt];
        const auto count = [&view](Content& content, int more) {
            QString& total = content["views"].find(view.id())->fields["usage/totalViewCount"];
            total = QString::number(total.toInt() + more);
        };
        const auto countExport = [=](Content& content) { count(content, areCounted ? 1 : 0); };
        // The first reply breaks off, so Tableau has run the view twice.
        rig.server.setMishaps({{.match = "/data", .kind = Mishap::Kind::LoseReply, .edit = countExport},
                               {.match = "/data", .kind = Mishap::Kind::Edit, .edit = countExport}});
        runToEnd(exportView(rig.site.get(), {.view = view}, rig.folder.filePath("out.csv"), {}));
        rig.server.edit([=](Content& content) { count(content, visits); });
        rig.sync({"views"});
        const QString now = isoNow();
        usage.set(field::lastAccessedAt, now);
        QCOMPARE(withoutOwnDownloads(rig.database(), usage)[field::lastAccessedAt], visits > 0 ? now : before);
    }
};

TABWARDEN_SUITE(BaselineTest)

} // namespace tw::test

#include "baselinetest.moc"
