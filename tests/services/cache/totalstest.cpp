
#include "services/questions/totals.h"

#include "tests/support/cli.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"

namespace tw::test {
namespace {

/// As if the scene's sync had been the last of that month.
void backdateTotals(const Rig& rig, const QString& month) {
    rig.database().run("UPDATE months SET month = ?1, synced_at = ?1 || '-28T06:00:00Z'", {month});
    rig.database().run("UPDATE monthly_totals SET month = ?", {month});
}

} // namespace

class TotalsTest : public QObject {
    Q_OBJECT

private slots:
    void theyAddUpToTheSiteAndHaveNoChangeInTheFirstMonth() {
        Scene s;
        s.change("workbooks", s.budget, {{"project/id", ""}});
        s.sync({}, Depth::Full);
        for (const Kind by : {Kind::Project, Kind::User}) {
            const Report report = totalsReport(s.database(), by);
            int workbooks = 0;
            for (const QString& count : columnOf(report, "workbooks")) {
                workbooks += count.toInt();
            }
            QCOMPARE(workbooks, s.all("workbooks").size());
            QCOMPARE(columnOf(report, "workbooks_change").join(QString()), QString());
            QVERIFY(!report.incomplete);
        }
        QCOMPARE(columnOf(totalsReport(s.database(), Kind::Project), "id", {{"name", "Personal spaces"}}),
                 QStringList{""});
        VERIFY_HOLDS(errorOf([&] { totalsReport(s.database(), Kind::User, "2020-01"); }).message(),
                     "no totals for an earlier month");
    }

    void aMonthIsComparedWithTheEndOfAnEarlierOne() {
        Scene s;
        backdateTotals(s, "2020-01");
        s.change("workbooks", s.budget, {{"owner/id", s.successor}, {"project/id", s.live}});
        s.server.edit([&](Content& content) { content.remove("workbooks", {s.forecast}); });
        s.sync();
        const Report projects = totalsReport(s.database(), Kind::Project);
        QCOMPARE(columnOf(projects, "workbooks_change", {{"name", "Team/Q4"}, {"workbooks", "0"}}), QStringList{"-2"});
        QCOMPARE(columnOf(projects, "workbooks_change", {{"id", s.live}}), QStringList{"1"});
        QCOMPARE(columnOf(totalsReport(s.database(), Kind::User), "workbooks_change", {{"id", s.leaver}}),
                 QStringList{"-2"});
        QCOMPARE(earlierMonths(s.database()), QStringList{"2020-01"});

        const Cli cli(s);
        const Ran ran = cli.run({"totals", "--by", "Owner", "--against", "2020-01"});
        QCOMPARE(ran.exit, 0);
        QCOMPARE(ran.column("compared_with").first(), "2020-01-28T06:00:00Z");
        VERIFY_HOLDS(cli.run({"totals", "--against", "2020-02"}).err, "Give one of: 2020-01");
        QCOMPARE(cli.run({"totals", "--by", "tag"}).exit, 2);
    }

    void aFailedSyncIsNeitherKeptNorCompared() {
        Scene s;
        backdateTotals(s, "2020-01");
        s.server.setMishaps({refusing("GET .*/workbooks[?]", 403004)});
        QVERIFY(s.sync().contains("workbooks: failed"));
        QCOMPARE(s.database().texts("SELECT month FROM months"), QStringList{"2020-01"});
        const Report report = totalsReport(s.database(), Kind::Project);
        QVERIFY(report.incomplete);
        QCOMPARE(columnOf(report, "workbooks_change").join(QString()), QString());
    }

    void aSizeThatIsNotGivenIsNotZero() {
        Scene s;
        s.database().run("UPDATE workbooks_rows SET size = iif(id IN (?, ?), NULL, 5)", {s.budget, s.forecast});
        const Report report = totalsReport(s.database(), Kind::Project);
        QCOMPARE(columnOf(report, "megabytes", {{"id", s.q4}}), QStringList{""});
        VERIFY_HOLDS(report.summary, "no size");
        QCOMPARE(totalsReport(s.database(), Kind::User).summary, report.summary);
    }

    void aSyncOfContentAloneLeavesAPastMonthAsItWas() {
        Scene s;
        backdateTotals(s, "2020-01");
        s.database().run("UPDATE stream_states SET synced_at = '2020-01-29T00:00:00Z'");
        s.server.edit([&](Content& content) { addWorkbook(content, "Later", s.q4, s.leaver); });
        const QString total = "SELECT sum(workbooks) FROM monthly_totals WHERE month = '2020-01'";
        const QVariant before = s.database().value(total);
        s.sync({"workbooks"});
        QCOMPARE(s.database().value(total), before);
    }
};

TABWARDEN_SUITE(TotalsTest)

} // namespace tw::test

#include "totalstest.moc"
