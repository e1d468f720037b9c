#include "services/operations/content/edit.h"
#include "services/operations/preview/preview.h"
#include "services/operations/projects/projects.h"
#include "services/operations/tags/tags.h"
#include "tests/support/property.h"
#include "tests/support/rig.h"
#include "tests/support/suite.h"

namespace tw::test {
namespace {

Plan update(const Rig& rig, const Record& project, const ProjectEdit& edit) {
    return runToEnd(planUpdateProject(rig.site.get(), project, edit, {}));
}

} // namespace

class PlanTest : public QObject {
    Q_OBJECT

private slots:
    void tagsStayWholeAndShowAtOnce() {
        Rig rig;
        rig.sync({"workbooks", "views", "datasources"});
        const QStringList labels{"two words", "a,b", "v1.2", "a/b", "<&>", "100%41", "é"};
        for (const char* name : {"workbooks", "views", "datasources"}) {
            const Record item = rig.all(name).last();
            QCOMPARE(outcome(rig.apply(planAddTags({item}, labels))), "done");
            QCOMPARE(rig.truth(name, item.id()).tags, item.tags() + labels);
            QCOMPARE(findRecord(rig.database(), item.ref()).tags(), item.tags() + labels);
            QCOMPARE(outcome(rig.apply(planRemoveTags({item}, labels))), "done");
            QCOMPARE(rig.truth(name, item.id()).tags, item.tags());
        }
        QCOMPARE(rig.sql("SELECT DISTINCT status, count(*) FROM journal"), QStringList{"done|6"});
        COMPARE_ENUM(errorOf([&] { planAddTags(rig.all("workbooks"), {"say \"hi\""}); }).fault(), Fault::BadInput);
    }

    void whatIsAlreadySoOrGoneSendsNothing() {
        Rig rig;
        rig.sync({"workbooks"});
        const QList<Record> books = rig.all("workbooks").first(2);
        rig.server.edit([&](Content& content) {
            content["workbooks"].find(books[0].id())->tags << "x";
            content.remove("workbooks", {books[1].id()});
        });
        QCOMPARE(outcome(rig.apply(planAddTags(books, {"x"}))), "skipped conflict");
        QCOMPARE(rig.requests("^PUT"), QStringList());
    }

    void aStepIsJournalledBeforeItIsSent() {
        Rig rig;
        rig.sync({"workbooks"});
        QString seen;
        rig.server.setMishaps(
            {{.match = "^PUT", .kind = Mishap::Kind::Edit, .edit = [&](Content&) {
                  seen = Database(rig.cachePath() + ".record").value("SELECT status FROM journal_rows").toString();
              }}});
        rig.apply(planAddTags({rig.all("workbooks").first()}, {"x"}));
        QCOMPARE(seen, "unknown");
    }

    void aProjectWhoseReplyIsLostIsMadeOnce() {
        Rig rig({.workbooks = 1, .listLag = Milliseconds(1200)});
        rig.sync({"projects"});
        rig.server.setMishaps({{.match = "^POST.*/projects", .kind = Mishap::Kind::LoseReply}});
        const Plan plan = rig.apply(runToEnd(planCreateProject(rig.site.get(), {.name = "Once"}, false, {})));
        QCOMPARE(outcome(plan), "done");
        QCOMPARE(rig.requests("^POST.*/projects").size(), 1);
        QCOMPARE(rig.named("projects", "Once").id(), plan.steps[0].item.id);
    }

    void aNewProjectOutlastsALaggingList() {
        Rig rig({.workbooks = 1, .listLag = Milliseconds(1500)});
        rig.sync({"projects"});
        const QString id =
            rig.apply(runToEnd(planCreateProject(rig.site.get(), {.name = "New"}, false, {}))).steps[0].item.id;
        QCOMPARE(outcome(rig.apply(
                     runToEnd(planCreateProject(rig.site.get(), {.name = "Inner", .parentId = id}, false, {})))),
                 "done");
        rig.sync({"projects"});
        QVERIFY(!rig.named("projects", "New/Inner").isNull());
        QCOMPARE(rig.sql("SELECT change FROM changes"), QStringList({"added", "added"}));
    }

    void anUpdateLeavesWhatItDoesNotName() {
        Rig rig;
        rig.sync({"projects"});
        const Record project = rig.named("projects", "Sales/Sandbox");
        rig.change("projects", project.id(), {{"description", "Theirs"}});
        QCOMPARE(outcome(rig.apply(update(rig, project, {.name = "R&D <lab>", .parentId = ""}))), "done");
        QCOMPARE(rig.named("projects", "R&D <lab>").values({"path", "description"}),
                 QVariantList({"R&D <lab>", "Theirs"}));
        QCOMPARE(outcome(rig.apply(update(rig, project, {.description = "Mine"}))), "conflict");
        QCOMPARE(rig.truth("projects", project.id())["description"], "Theirs");
    }

    void warnsWherePermissionsAreOverwritten() {
        Rig rig;
        rig.sync({"projects"});
        const Record marketing = rig.named("projects", "Marketing");
        const auto warning = [&](const ProjectEdit& edit) { return update(rig, marketing, edit).steps[0].warning; };
        VERIFY_HOLDS(warning({.mode = PermissionMode::LockedToProject}),
                     "overwrites permissions: everything in 3 projects");
        VERIFY_HOLDS(warning({.parentId = rig.named("projects", "Archive").id()}), "locked project “Archive”");
        QCOMPARE(warning({.parentId = rig.named("projects", "Sales").id()}), "");
        VERIFY_HOLDS(errorOf([&] { warning({.parentId = rig.named("projects", "Marketing/Sandbox").id()}); }).message(),
                     "into itself");
        const auto ofMove = [&](const QString& parent) {
            const Plan plan =
                planEdits(rig.database(), {marketing}, {{field::projectId, rig.named("projects", parent).id()}});
            return previewPlan(rig.database(), plan).steps[0].warning;
        };
        VERIFY_HOLDS(ofMove("Archive"), "takes the permissions of the locked project “Archive”");
        VERIFY_HOLDS(ofMove("Marketing/Sandbox"), "Tableau will refuse");
    }

    void deletingCountsOnTheServer() {
        Rig rig;
        rig.sync();
        const Record archive = rig.named("projects", "Archive");
        const auto plan = [&](bool withContents) {
            return runToEnd(planDeleteProject(
                rig.site.get(), archive, withContents ? ProjectContents::BackUp : ProjectContents::MustBeEmpty, {}));
        };
        const Plan whileEmpty = plan(false);
        const QString moved = rig.all("workbooks").first().id();
        rig.change("workbooks", moved, {{"project/id", archive.id()}});
        VERIFY_HOLDS(errorOf([&] { plan(false); }).message(), "contains 1 workbook right now");
        QCOMPARE(outcome(rig.apply(whileEmpty)), "conflict");
        rig.sync();
        QCOMPARE(outcome(rig.apply(plan(true))), "done");
        QCOMPARE(rig.truth("workbooks", moved).id(), "");
        QCOMPARE(rig.differences(), QStringList());
    }

    void noWriteLeavesAReadOnlyProfile() {
        Rig rig;
        rig.connection.readOnly = true;
        rig.reopen();
        QCOMPARE(rig.sync(), QStringList());
        COMPARE_ENUM(errorOf([&] { rig.apply(planAddTags(rig.all("workbooks"), {"x"})); }).fault(), Fault::ReadOnly);
        const Request write{.method = "DELETE", .path = "/projects/x", .isWrite = true};
        COMPARE_ENUM(errorOf([&] { runToEnd(rig.site->session().send(write)); }).fault(), Fault::ReadOnly);
        QCOMPARE(rig.requests("^(PUT|DELETE)"), QStringList());
    }

    void whateverFailsEachStepIsSentOnceAndReportedTruly() {
        const auto property = [] {
            Rig rig;
            rig.sync({"workbooks"});
            const QList<Record> books = rig.all("workbooks").mid(below(6), 1 + below(6));
            const QString label = 't' + awkwardText().remove('"') + 't';
            QList<Mishap> mishaps;
            for (const Record& book : books) {
                const QString write = "^PUT.*" + book.id();
                const QString read = "^GET.*" + book.id();
                mishaps << oneOf<Mishap>({{.times = 0},
                                          {.match = write, .kind = Mishap::Kind::LoseReply},
                                          refusing(write, 403004),
                                          gatewayPage(read, 502),
                                          refusing(read, 403004),
                                          {.match = read, .kind = Mishap::Kind::Edit, .edit = [book](Content& content) {
                                               content.remove("workbooks", {book.id()});
                                           }}});
            }
            rig.server.setMishaps(mishaps);
            const Plan plan = rig.apply(planAddTags(books, {label}));
            const QStringList sent = rig.requests("^PUT");
            for (const Step& step : plan.steps) {
                const bool done = step.status == StepStatus::Done;
                RC_ASSERT(sent.filter(step.item.id).size() <= 1);
                RC_ASSERT(rig.truth("workbooks", step.item.id).tags.contains(label) == done);
                RC_ASSERT(findRecord(rig.database(), step.item).tags().contains(label) == done);
            }
            RC_ASSERT(rig.sql("SELECT status FROM journal ORDER BY position").join(' ') == outcome(plan));
        };
        QVERIFY(holds(25, property, false));
    }

    void aWriteThatNeverShowsIsUnknownNotResent() {
        Rig rig;
        rig.sync({"workbooks"});
        rig.server.setMishaps({gatewayPage("^PUT", 504)});
        QCOMPARE(outcome(rig.apply(planAddTags({rig.all("workbooks").first()}, {"x"}))), "unknown");
        QCOMPARE(rig.requests("^PUT").size(), 1);
    }
};

TABWARDEN_SUITE(PlanTest)

} // namespace tw::test

#include "plantest.moc"
