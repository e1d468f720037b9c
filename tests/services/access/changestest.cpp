#include "services/access/changes.h"

#include "services/access/model.h"
#include "services/access/reports.h"
#include "services/core/text.h"
#include "tests/support/property.h"
#include "tests/support/randomplans.h"
#include "tests/support/readers.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"

namespace tw::test {
namespace {

/// A time after all that has happened, and before all that is to come.
QString momentBetween() {
    QTest::qWait(1010 - QTime::currentTime().msec());
    return isoNow();
}

QSet<QString> changesIn(const Report& report) {
    QSet<QString> changes;
    for (const QVariantList& row : report.table.rows) {
        changes << row[1].toString() + ' ' + row[2].toString() + ' ' + row[3].toString();
    }
    return changes;
}

QSet<QString> changesBetween(const Readers& before, const Readers& after) {
    QSet<QString> changes;
    for (const QString& item : before.keys()) {
        for (const QString& user : after[item] - before[item]) {
            changes << item + ' ' + user + " gained";
        }
        for (const QString& user : before[item] - after[item]) {
            changes << item + ' ' + user + " lost";
        }
    }
    return changes;
}

} // namespace

class ChangesTest : public QObject {
    Q_OBJECT

private slots:
    void theChangesAreTheDifferenceOfTwoEvaluations() {
        qsizetype seen = 0;
        const auto property = [&seen] {
            Rig rig({.workbooks = 12, .seed = quint32(below(50)), .listLag = {}});
            rig.sync(accessStreamNames);
            const auto edit = [&rig](int times) {
                for (int round = 0; round < times; ++round) {
                    if (const std::optional<Plan> plan = randomAccessPlan(rig)) {
                        rig.previewAndApply(*plan);
                    }
                }
            };
            edit(2);
            const Readers before = readersOnSite(rig);
            const QString since = momentBetween();
            edit(6);
            const QSet<QString> expected = changesBetween(before, readersOnSite(rig));
            RC_ASSERT(changesIn(accessChangesReport(rig.database(), since, {}, "Read")) == expected);
            rig.sync(accessStreamNames, Depth::Full);
            const Report report = accessChangesReport(rig.database(), since, {}, "Read");
            RC_ASSERT(changesIn(report) == expected);
            RC_ASSERT(!columnOf(report, "reason").contains(QString()));
            seen += expected.size();
        };
        QVERIFY(holds(5, property, false));
        QVERIFY(seen > 0);
    }

    void aColleaguesChangeIsSeenWithItsCause() {
        Scene s;
        const QString since = momentBetween();
        s.server.edit([&](Content& content) { content["groups"].find(s.analysts)->members = {s.outsider}; });
        s.sync(accessStreamNames, Depth::Full);
        const Report report = accessChangesReport(s.database(), since, s.team, "Read");
        QCOMPARE(columnOf(report, "user_id", {{"id", s.budget}, {"change", "gained"}}), QStringList{s.outsider});
        QCOMPARE(columnOf(report, "user_id", {{"id", s.budget}, {"change", "lost"}}), QStringList{s.analyst});
        VERIFY_HOLDS(columnOf(report, "reason", {{"id", s.budget}, {"change", "gained"}}).first(), "Analysts");
        QVERIFY(!report.incomplete);
        QVERIFY(accessChangesReport(s.database(), "2020-01-01T00:00:00Z", s.team, "Read").incomplete);
    }

    void aSiteThatIsComparedInSharesHasTheSameChanges() {
        Scene s;
        const QString since = momentBetween();
        s.server.edit([&s](Content& content) {
            content["groups"].find(s.analysts)->members = {s.outsider};
            content["workbooks"].find(s.budget)->rules["own/users/" + s.successor + "/Read"] = "Allow";
            setFields(content, "workbooks", s.forecast, {{"project/id", s.live}, {"owner/id", s.successor}});
            addWorkbook(content, "Late", s.q4, s.leaver);
        });
        s.sync(accessStreamNames, Depth::Full);
        const Report whole = accessChangesReport(s.database(), since, {}, "Read");
        const QStringList changed = columnOf(whole, "id");
        QVERIFY(changed.contains(s.q4) && changed.contains(s.budget) && changed.contains(s.forecast));

        // Their ids sort between those of the two workbooks.
        s.database().run(R"(WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 8000)
                            INSERT INTO workbooks_rows (id, name) SELECT ? || i, 'Filler' FROM n)",
                         {std::min(s.budget, s.forecast)});
        int shares = 0;
        forEachShareOfContent(s.database(), [&shares](const AccessModel&) { ++shares; });
        QCOMPARE(shares, 2);
        const Report split = accessChangesReport(s.database(), since, {}, "Read");
        QVERIFY(std::ranges::is_permutation(split.table.rows, whole.table.rows));
        QCOMPARE(split.summary, whole.summary);
    }

    void aProjectRollsUpWhatIsInside() {
        const Scene s;
        QVERIFY(!columnOf(accessGrid(s.database(), s.team, Subjects::Users, false), "id").contains(s.analyst));
        const Report inside = projectAccess(s.database(), s.team, "Read");
        QCOMPARE(columnOf(inside, "items", {{"user_id", s.analyst}}), QStringList{"2"});
        QCOMPARE(columnOf(inside, "items", {{"user_id", s.outsider}}), QStringList());
    }
};

TABWARDEN_SUITE(ChangesTest)

} // namespace tw::test

#include "changestest.moc"
