#include "services/engine/undo.h"

#include "app/demo/company.h"
#include "services/engine/journal.h"
#include "services/operations/catalog/catalog.h"
#include "services/operations/content/edit.h"
#include "services/operations/fixes/archive.h"
#include "services/operations/people/people.h"
#include "services/operations/preview/preview.h"
#include "services/operations/publishing/deletion.h"
#include "services/operations/tags/tags.h"
#include "tests/support/property.h"
#include "tests/support/randomplans.h"
#include "tests/support/rig.h"
#include "tests/support/suite.h"

namespace tw::test {
namespace {

/// A line for each item, without its time of change and its connections, whose credentials no undo brings back.
QStringList snapshotOf(Rig& rig) {
    QStringList lines;
    rig.server.edit([&lines](Content& content) {
        for (const char* path : {"users", "groups", "projects", "workbooks", "views", "datasources", "flows"}) {
            for (Item item : content[path].items()) {
                item.fields.remove("updatedAt");
                // With tabs, the workbook's rules count.
                if (const Item* book = content["workbooks"].find(item["workbook/id"]);
                    book != nullptr && (*book)["showTabs"] == "true") {
                    item.rules.clear();
                }
                QStringList parts = item.tags + item.members;
                for (const auto& map : {item.fields, item.rules}) {
                    for (const auto& [key, value] : map.asKeyValueRange()) {
                        parts << key + '=' + value;
                    }
                }
                parts.removeIf([](const QString& part) { return part.endsWith('='); });
                parts.sort();
                lines << item.name() + ": " + parts.join(' ');
            }
        }
    });
    return lines;
}

QList<Step> reversibleSteps(Rig& rig) {
    const Record item = oneOf(rig.all(oneOf<QString>({"workbooks", "datasources", "flows"})));
    const QString text = oneOf<QString>({"a", "Two words", "É, <b>"}) + QString::number(below(3));
    QList<Step> steps;
    switch (below(8)) {
    case 0:
        return planRetag({item}, {text}, item.tags().mid(0, 1)).steps;
    case 1:
        return planEdits(rig.database(), {oneOf(rig.all(oneOf<QString>({"workbooks", "datasources"})))},
                         {{oneOf<Field<QString>>({field::name, field::description}), text}})
            .steps;
    case 2:
        return planCertify(rig, {oneOf(rig.all("datasources"))}, below(2) == 0, text).steps;
    default:
        steps = randomAccessPlan(rig).value_or(Plan()).steps;
    }
    steps.removeIf(
        [](const Step& step) { return step.action() == "group_delete" || step.warning.contains("personal space"); });
    return steps;
}

/// Applies it under faults, is perhaps killed on the way, and resumes it from the journal once all is calm.
Plan applyThroughFaults(Rig& rig, const Plan& plan) {
    using enum Mishap::Kind;
    QList<Mishap> mishaps;
    for (int count = 1 + below(3); count > 0; --count) {
        const QString match = oneOf<QString>({"^PUT", "^PUT", "^DELETE", "^POST.*/users", "^GET"});
        Mishap& mishap = mishaps.emplace_back(
            below(4) == 0 ? gatewayPage(match, 502)
                          : Mishap{match, oneOf<Mishap::Kind>({Drop, LoseReply, LoseReply, Expire})});
        mishap.after = below(5);
    }
    std::stop_source kill;
    mishaps.append({.match = "^(PUT|DELETE)", .kind = Edit, .after = below(14), .edit = [&](Content&) {
                        QMetaObject::invokeMethod(qApp, [kill]() mutable { kill.request_stop(); });
                    }});
    rig.server.setMishaps(mishaps);
    runToEnd(attempt(applyPlan(rig.site.get(), plan, {.patience = rig.patience}, kill.get_token())));
    rig.server.setMishaps({});
    // A request that was on its way at the kill must have arrived before anything is read back.
    runToEnd(sleepFor(Milliseconds(100), {}));
    rig.reopen();
    return rig.apply(plan);
}

} // namespace

class UndoTest : public QObject {
    Q_OBJECT

private slots:
    void randomPlansUnderFaultsAreResumedAndUndoneWhole() {
        int done = 0;
        const auto property = [&done] {
            Rig rig({.workbooks = 20, .seed = quint32(below(50)), .listLag = {}});
            rig.patience = {};
            rig.sync({"users", "groups", "group_users", "group_sets", "permissions"});
            const QStringList before = snapshotOf(rig);
            QList<Step> steps;
            while (steps.size() < 10) {
                appendSteps(steps, reversibleSteps(rig));
            }
            const Plan plan = applyThroughFaults(rig, makePlan("Random", steps));
            done += int(std::ranges::count(plan.steps, StepStatus::Done, &Step::status));
            const Plan undo = applyThroughFaults(rig, rig.undoOf(plan.id));
            for (const Step& step : plan.steps + undo.steps) {
                RC_LOG() << QString("%1 %2: %3\n").arg(statusName(step.status), step.name, step.detail()).toStdString();
            }
            const QStringList after = snapshotOf(rig);
            const auto [first, second] = std::ranges::mismatch(before, after);
            RC_ASSERT(before.value(first - before.begin()).toStdString() ==
                      after.value(second - after.begin()).toStdString());
        };
        QVERIFY(holds(10, property, false));
        QVERIFY(done > 50);
    }

    void aDeletedWorkbookComesBackWithItsOwnerTagsAndRules() {
        Rig rig({.workbooks = 40, .listLag = {}, .jobTime = Milliseconds(50)});
        rig.sync({"users", "groups", "views"});
        rig.sync({"workbooks", "projects"});
        const Record found = rig.freeWorkbook();
        const QString rule = "own/users/" + rig.all("users").last().id() + "/Filter";
        rig.server.edit([&](Content& content) {
            content["workbooks"].find(found.id())->tags = {"two words", "kpi"};
            content["views"].find(found[field::defaultViewId])->rules[rule] = "Deny";
        });
        QCOMPARE(outcome(rig.apply(planDeleteContent({found}))), "conflict");

        const Item was = rig.truth("workbooks", found.id());
        const Plan plan = planDeleteContent({findRecord(rig.database(), found.ref())});
        VERIFY_HOLDS(plan.steps[0].warning, "Undo cannot restore LUIDs");
        rig.server.setMishaps({refusing("/content", 403004)});
        QCOMPARE(outcome(rig.apply(plan)), "failed");
        QCOMPARE(rig.requests("^DELETE"), QStringList());
        rig.server.setMishaps({});
        QCOMPARE(outcome(rig.apply(plan)), "done");
        QVERIFY(rig.truth("workbooks", found.id()).id().isEmpty());

        QCOMPARE(latestUndoablePlan(rig.database(), catalog().types), plan.id);
        const Plan undo = rig.apply(rig.undoOf(plan.id));
        QVERIFY2(std::ranges::all_of(undo.steps, &Step::isFine), qPrintable(outcome(undo)));
        const Item is = rig.truth("workbooks", undo.steps[0].item.id);
        for (const char* key : {"name", "owner/id", "project/id", "description", "showTabs"}) {
            QCOMPARE(is[key], was[key]);
        }
        QVERIFY(std::ranges::is_permutation(is.tags, was.tags));
        QCOMPARE(is.rules, was.rules);
        const QString view =
            rig.sql("SELECT id FROM views WHERE name = 'Summary' AND workbook_id = '" + is.id() + '\'').value(0);
        QCOMPARE(rig.truth("views", view).rules.value(rule), "Deny");
        QCOMPARE(latestUndoablePlan(rig.database(), catalog().types), QString());
    }

    void aLeaverKeepsTheirLicenceUntilAllIsHandedOver() {
        Rig rig({.workbooks = 40, .listLag = {}});
        rig.sync();
        const Record connection = rig.all("workbook_connections", "embed_password", true).first();
        const Record book = findRecord(rig.database(), {Kind::Workbook, connection[field::parentId]});
        const Record leaver = rig.named("users", book[field::ownerId]);
        const auto offboardTo = [&](const Record& successor) {
            return previewPlan(
                rig.database(),
                rig.plan("offboard",
                         Inputs().setItems("USER", QList<Record>{leaver}).setItems("--to", QList<Record>{successor})));
        };
        VERIFY_HOLDS(errorOf([&] { offboardTo(rig.all("users", "site_role", "Unlicensed").first()); }).message(),
                     "cannot own");
        const Plan plan = offboardTo(rig.named("users", demo::adminName));
        VERIFY_HOLDS(std::ranges::find(plan.steps, book.ref(), &Step::item)->warning,
                     "embedded credentials (" + connection[field::userName]);

        rig.server.setMishaps({refusing("^PUT.*" + book.id(), 403004, 1)});
        VERIFY_HOLDS(rig.apply(plan).steps.last().reason, "did not go through");
        QCOMPARE(rig.truth("users", leaver.id())["siteRole"], leaver[field::siteRole]);
        QCOMPARE(outcome(rig.apply(plan)).count("done"), plan.steps.size());
        QCOMPARE(rig.truth("users", leaver.id())["siteRole"], "Unlicensed");
        QCOMPARE(outcome(rig.apply(rig.undoOf(plan.id))).count("done"), plan.steps.size());
        QCOMPARE(rig.truth("workbooks", book.id())["owner/id"], leaver.id());
    }

    void archivingNamesACollisionAndDropsTasksOnlyOfWhatMoved() {
        Rig rig({.workbooks = 40, .listLag = {}});
        rig.sync({"workbooks", "projects", "extract_refresh_tasks"});
        QList<Record> books = rig.all("workbooks", "has_extracts", true);
        books.removeIf([](const Record& book) { return book[field::projectId].isEmpty(); });
        rig.change("workbooks", books[1].id(), {{"name", books[0].name()}});
        rig.sync({"workbooks"});
        const Plan plan = previewPlan(
            rig.database(), planArchive(rig.database(), {books[0], findRecord(rig.database(), books[1].ref())},
                                        rig.named("projects", "Archive"), {.dropsRefreshes = true}));
        VERIFY_HOLDS(plan.steps[4].warning, "is taken in the destination project");
        QCOMPARE(outcome(rig.apply(plan)), "done done done done failed failed");
        QCOMPARE(rig.all("extract_refresh_tasks", "workbook_id", books[0].id()).size(), 0);
        QCOMPARE(rig.all("extract_refresh_tasks", "workbook_id", books[1].id()).size(), 1);
        rig.apply(rig.undoOf(plan.id));
        QCOMPARE(rig.all("extract_refresh_tasks", "workbook_id", books[0].id()).size(), 1);
    }
};

TABWARDEN_SUITE(UndoTest)

} // namespace tw::test

#include "undotest.moc"
