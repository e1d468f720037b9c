#include "services/operations/scheduled/scheduled.h"

#include "services/questions/refreshuse.h"
#include "services/tableau/rows.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"
#include "tests/support/upkeepscene.h"

namespace tw::test {

const QString taskList = "tasks/extractRefreshes";

class ScheduledTest : public QObject {
    Q_OBJECT

private slots:
    void whatIsParsedReadsBackTheSameOrIsRefused() {
        int accepted = 0;
        QVERIFY(holds(600, [&accepted] {
            const auto any = [](const QStringList& choices) { return oneOf(choices); };
            const TimingWords words{any({"hourly", "Daily", "weekly", "monthly", "often"}),
                                    any({"06:30", "6:30", "00:00", "06:03"}), any({"", "", "18:30", "05:30", "24:00"}),
                                    any({"", "", "", "4", "24", "5"}),
                                    any({"", "Monday", "sun,TUE", "15", "last", "32"}).split(' ')};
            try {
                const Timing timing = parseTiming(words);
                const XmlNode task{"extractRefresh", {{"id", "a"}}, {scheduleElement(timing)}};
                RC_ASSERT(Timing::of(recordFrom(stream(Kind::ExtractRefreshTask), task)) == timing);
                RC_ASSERT(timing.hoursOfWeek().isEmpty() == (timing.frequency == "Monthly"));
                ++accepted;
            } catch (const Error& error) {
                RC_ASSERT(error.fault() == Fault::BadInput);
            }
        }));
        QVERIFY(accepted > 20);
    }

    void runsAreCountedByHourOfTheWeek() {
        QCOMPARE(parseTiming({"daily", "07:00", "19:00", "6", {"Tuesday"}}).hoursOfWeek(), QList<int>({31, 37, 43}));
        QCOMPARE(parseTiming({"daily", "22:30", "02:30", "4", {"Sunday"}}).hoursOfWeek(), QList<int>({166, 2}));
        QCOMPARE(parseTiming({"weekly", "06:00", "", "", {"mon"}}).describe(), "on Monday at 06:00");
        const UpkeepScene s;
        QVERIFY(refreshLoad(s.database()).hours[6].contains(s.task));
        QCOMPARE(s.one(Kind::ExtractRefreshTask, s.task)[field::state], "probably suspended");
    }

    void aRestartedTaskIsNeverLostAndItsUndoLeavesOne() {
        UpkeepScene s;
        const auto tasks = [&s] { return s.where(taskList, "datasource/id", s.ledger); };
        s.server.setMishaps({refusing("^POST .*/extractRefreshes", 403004)});
        const Plan refused = s.previewAndApply(s.plan("task restart", s.only("ID", Kind::ExtractRefreshTask, s.task)));
        QCOMPARE(outcome(refused), "failed failed");
        s.server.setMishaps({{.match = "^POST .*/extractRefreshes", .kind = Mishap::Kind::LoseReply}});
        QCOMPARE(outcome(s.resume(refused.id)), "done done");
        QCOMPARE(tasks().size(), 1);
        QVERIFY(tasks()[0].id() != s.task && tasks()[0]["type"] == "IncrementExtractTask");

        s.server.setMishaps({refusing("^POST .*/extractRefreshes", 403004)});
        QCOMPARE(outcome(s.undo(refused.id)), "failed failed");
        QCOMPARE(tasks().size(), 1);
    }

    void aTaskThatIsNamedTwiceIsRestartedOnce() {
        UpkeepScene s;
        const Record task = s.one(Kind::ExtractRefreshTask, s.task);
        QCOMPARE(outcome(s.apply(s.plan("task restart", Inputs().setItems("ID", QList<Record>{task, task})))),
                 "done done");
        QCOMPARE(s.where(taskList, "datasource/id", s.ledger).size(), 1);
    }

    void aTaskThatSomeoneRescheduledIsNotRestarted() {
        UpkeepScene s;
        const Plan plan = s.plan("task restart", s.only("ID", Kind::ExtractRefreshTask, s.task));
        s.change(taskList, s.task, {{"schedule/frequencyDetails/start", "09:00:00"}});
        QCOMPARE(outcome(s.previewAndApply(plan)), "conflict failed");
    }

    void aScheduleIsNotSaidToReplaceItself() {
        UpkeepScene s;
        const auto reschedule = [&s] {
            return s.plan("task update", s.only("ID", Kind::ExtractRefreshTask, s.task)
                                             .setTexts("--every", {"daily"})
                                             .setTexts("--at", {"01:00"}));
        };
        const Plan first = reschedule();
        VERIFY_HOLDS(first.steps[0].summary, "instead of");
        QCOMPARE(outcome(s.apply(first)), "done");
        QVERIFY(!reschedule().steps[0].summary.contains("instead of"));
    }

    void onServerATaskMovesToAnotherScheduleButNotToItsOwn() {
        Rig rig({.workbooks = 12, .cloud = false, .listLag = {}});
        rig.sync({"workbooks", "datasources", "extract_refresh_tasks", "schedules"});
        const Record task = rig.all("extract_refresh_tasks").first();
        const auto moveTo = [&](const QString& schedule) {
            return rig.plan("task update",
                            Inputs().setItems("ID", QList<Record>{task}).setTexts("--schedule", {schedule}));
        };
        VERIFY_HOLDS(errorOf([&] { moveTo("Monday digest"); }).message(), "not a schedule for extract");
        QCOMPARE(outcome(rig.apply(moveTo(task[field::scheduleName]))), "skipped");
        QCOMPARE(outcome(rig.apply(moveTo(task[field::scheduleName] == "Nightly extracts" ? "Weekday mornings"
                                                                                          : "Nightly extracts"))),
                 "done done");
        QCOMPARE(rig.all("extract_refresh_tasks", field::targetId, task[field::targetId]).size(), 1);
    }

    void aGivenSubscriptionKeepsEverySetting() {
        UpkeepScene s;
        Item wanted = s.truth("subscriptions", s.subscription);
        s.server.setMishaps({{.match = "^POST .*/subscriptions", .kind = Mishap::Kind::LoseReply}});
        const Inputs inputs =
            s.only("ID", Kind::Subscription, s.subscription).setItems("--to", QList<Record>{s.cached(s.successor)});
        QCOMPARE(outcome(s.previewAndApply(s.plan("subscription give", inputs))), "done done");
        const QList<Item> copies = s.where("subscriptions", "content/id", s.budget);
        QCOMPARE(copies.size(), 1);
        wanted.fields.insert({{"id", copies[0].id()},
                              {"user/id", s.successor},
                              {"schedule/nextRunAt", copies[0]["schedule/nextRunAt"]}});
        QCOMPARE(copies[0].fields, wanted.fields);
    }

    void givingASubscriptionWarnsIfTheRecipientMayNotViewIt() {
        UpkeepScene s;
        const auto warningFor = [&s](const QString& user) {
            const Inputs inputs =
                s.only("ID", Kind::Subscription, s.subscription).setItems("--to", QList<Record>{s.cached(user)});
            return s.preview("subscription give", inputs).steps.first().warning;
        };
        VERIFY_HOLDS(warningFor(s.outsider), "may not view this content");
        QCOMPARE(warningFor(s.analyst), QString());
        s.server.edit([&s](Content& content) {
            content["workbooks"].find(s.budget)->rules["own/users/" + s.analyst + "/Read"] = "Deny";
        });
        VERIFY_HOLDS(warningFor(s.analyst), "may not view this content");
        s.server.setMishaps({refusing("/permissions", 403004)});
        VERIFY_HOLDS(warningFor(s.analyst), "It is not known whether");
    }

    void aLabelThatFailedToReplaceAnotherIsUndone() {
        UpkeepScene s;
        const auto set = [&s](const QString& value) {
            return s.apply(s.preview("label set", s.with({{"ID", {s.ledger}}}).setTexts("VALUE", {value})));
        };
        set("deprecated");
        const auto keepBoth = [old = s.where("labels", "contentId", s.ledger).last()](Content& content) {
            if (content["labels"].find(old.id()) == nullptr) {
                content["labels"].add(old);
            }
        };
        s.server.setMishaps({refusing("^DELETE .*/labels", 403004),
                             {.match = "/labels", .kind = Mishap::Kind::Edit, .times = 100, .edit = keepBoth}});
        const Plan half = set("stale");
        s.server.setMishaps({});
        QCOMPARE(s.where("labels", "contentId", s.ledger).size(), 3);
        QCOMPARE(outcome(s.undo(half.id)), "done");
        QCOMPARE(s.cached(s.ledger)[field::labels], QStringList({"sensitive_data", "deprecated"}));
    }

    void aLabelThatReplacedAnotherGivesItBack() {
        UpkeepScene s;
        const auto set = [&s](const QString& value) {
            return s.preview("label set",
                             s.with({{"ID", {s.ledger}}}).setTexts("VALUE", {value}).setTexts("--message", {value}));
        };
        VERIFY_HOLDS(errorOf([&] { set("depreciated"); }).message(), "deprecated, maintenance");
        s.apply(set("Deprecated"));
        const Plan stale = set("stale");
        VERIFY_HOLDS(stale.steps[0].warning, "Deprecated");
        s.apply(stale);
        QCOMPARE(s.cached(s.ledger)[field::labels], QStringList({"sensitive_data", "stale"}));
        QCOMPARE(outcome(s.undo(stale.id)), "done");
        QCOMPARE(s.cached(s.ledger)[field::labels], QStringList({"sensitive_data", "deprecated"}));
        QCOMPARE(s.where("labels", "message", "Deprecated").size(), 1);
        s.apply(set("certified"));
        QCOMPARE(s.cached(s.ledger)[field::isCertified], true);
    }
};

TABWARDEN_SUITE(ScheduledTest)

} // namespace tw::test

#include "scheduledtest.moc"
