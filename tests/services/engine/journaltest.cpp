#include "services/engine/journal.h"

#include "services/engine/change.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"

namespace tw::test {

class JournalTest : public QObject {
    Q_OBJECT

private slots:
    void whatThisVersionCannotReadIsAMessage_data() {
        QTest::addColumn<QString>("assignment");
        QTest::addColumn<QString>("cause");
        QTest::newRow("action") << "action = 'teleport'" << "teleport";
        QTest::newRow("kind") << "kind = 'hologram'" << "hologram";
        QTest::newRow("premise") << "state = json_object('premises', json_array(json_object('premise', 'full_moon')))"
                                 << "full_moon";
        QTest::newRow("JSON") << "[after] = substr([after], 1, 5)" << "damaged";
        QTest::newRow("need") << "needs = '[7]'" << "damaged";
    }

    void whatThisVersionCannotReadIsAMessage() {
        QFETCH(QString, assignment);
        QFETCH(QString, cause);
        Scene s;
        const Plan plan = s.apply(s.preview("move", s.with({{"ID", {s.budget}}, {"--to", {s.live}}})));
        runToEnd(awaited(s.site->cache().write(
            [&](Store& store) { store.database().run("UPDATE journal_rows SET " + assignment); })));
        for (const Error& error : {errorOf([&] { s.undoOf(plan.id); }), errorOf([&] { s.resume(plan.id); })}) {
            COMPARE_ENUM(error.fault(), Fault::BadInput);
            VERIFY_HOLDS(error.message(), cause);
        }
    }

    void aStepComesBackWithItsPremisesAndItsItemsParent() {
        Scene s;
        Plan plan = s.preview("project delete", s.with({{"ID", {s.live}}}));
        plan.steps[0].item = ItemRef(Kind::Workbook, s.budget).child(Kind::WorkbookConnection, "connection");
        plan.steps << s.preview("offboard", s.with({{"USER", {s.leaver}}, {"--to", {s.successor}}})).steps.mid(0, 1);
        const QList<JournalEntry> entries{JournalEntry::of(plan.steps[0]), JournalEntry::of(plan.steps[1])};
        runToEnd(awaited(s.site->cache().write(
            [&](Store& store) { journalPlan(store, s.connection.server, "admin", plan, entries); })));
        const Plan loaded = loadPlan(s.database(), catalog().types, plan.id);
        QVERIFY(loaded.steps[0].item == plan.steps[0].item);
        for (const qsizetype index : {0, 1}) {
            const JournalEntry again = JournalEntry::of(loaded.steps[index]);
            QVERIFY(!loaded.steps[index].premises.isEmpty());
            QCOMPARE(again.before + again.after + again.state,
                     entries[index].before + entries[index].after + entries[index].state);
        }
    }
};

TABWARDEN_SUITE(JournalTest)

} // namespace tw::test

#include "journaltest.moc"
