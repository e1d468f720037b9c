#include "services/audit/audit.h"
#include "services/core/text.h"
#include "services/operations/preview/outline.h"
#include "services/operations/retiring/backups.h"
#include "services/retiring/reports.h"
#include "services/retiring/retirement.h"
#include "services/watch/events.h"
#include "tests/support/cli.h"
#include "tests/support/colleague.h"
#include "tests/support/mailsink.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"

namespace tw::test {
namespace {

/// Only its own workbooks are stale. They have one name, and each is in a project of its own.
struct StaleSite : Rig {
    explicit StaleSite(int count = 3) {
        server.edit([&](Content& content) {
            for (Item& book : content["workbooks"].edit()) {
                book.idleDays = 1;
            }
            owner = addUser(content, "ann@example.com", "Creator");
            for (int index = 0; index < count; ++index) {
                homes << addProject(content, "Home " + QString::number(index));
                books << addWorkbook(content, "Sales", homes.last(), owner);
                Item& book = *content["workbooks"].find(books.last());
                book.fields.insert({{"createdAt", "2020-01-01T00:00:00Z"}, {"size", "5"}, {"hasExtracts", "true"}});
                book.tags = {"kpi"};
                book.rules["own/users/" + owner + "/ExportXml"] = "Deny";
            }
            for (Item& view : content["views"].edit()) {
                view.fields["usage/totalViewCount"] = "7";
            }
        });
        sync();
        archive = named("projects", "Archive");
    }

    Inputs wish(int wait = 0) const {
        return Inputs().setItems("--to", QList<Record>{archive}).setTexts("--wait", {QString::number(wait)});
    }
    Plan start(int wait = 0) const {
        return apply(plan("retire start", wish(wait).setTexts("--drafts", {folder.filePath("drafts")})));
    }
    Plan finish() const { return previewAndApply(plan("retire finish", {})); }
    Plan purge() const { return apply(plan("retire purge", Inputs().setTexts("--after", {"0"}))); }
    Plan restore(const QString& id) const {
        return plan("restore", Inputs().setItems("ID", QList<Record>{Record({Kind::Workbook, id}, {})}));
    }
    /// In the order of `books`; "-" for one that has no wait.
    QString states() const {
        QStringList all;
        for (const QString& id : books) {
            all << columnOf(retirementsReport(database()), "state", {{"id", id}}).value(0, "-");
        }
        return all.join(' ');
    }
    void removeTag(const QString& id) {
        server.edit([&](Content& content) { content["workbooks"].find(id)->tags.removeAll(retiringTag); });
    }
    void addRefreshTask(const QString& id) {
        server.edit([&](Content& content) {
            Item task = content["tasks/extractRefreshes"].items().first();
            task.fields.remove("datasource/id");
            task.fields.insert({{"id", demo::newLuid()}, {"workbook/id", id}});
            content["tasks/extractRefreshes"].add(task);
        });
        sync();
    }
    bool isArchived(const QString& id) { return truth("workbooks", id)["project/id"] == archive.id(); }

    QString owner;
    QStringList homes;
    QStringList books;
    Record archive;
};

/// One of the ways in which someone shows that they want a workbook.
void showInterest(StaleSite& s, const QString& id, int way) {
    s.server.edit([&](Content& content) {
        if (way == 0) {
            content["workbooks"].find(id)->tags.removeAll(retiringTag);
        } else if (way == 1) {
            content["workbooks"].find(id)->idleDays = 0;
        } else if (way == 2) {
            republish(content, id, "new");
        } else {
            for (Item& view : content["views"].edit()) {
                if (view["workbook/id"] == id) {
                    view.fields["usage/totalViewCount"] = "99";
                }
            }
        }
    });
}

} // namespace

class RetireTest : public QObject {
    Q_OBJECT

private slots:
    /// Before or after each plan is made, and with no sync.
    void whatSomeoneWantsIsNeitherArchivedNorPurged() {
        QVERIFY(holds(
            4,
            [] {
                StaleSite s(5);
                s.start();
                QSet<QString> wanted;
                const auto someoneActs = [&](int stage) {
                    showInterest(s, s.books[stage], below(4));
                    wanted << s.books[stage];
                };
                someoneActs(0);
                const Plan finish = s.plan("retire finish", {});
                someoneActs(1);
                s.previewAndApply(finish);
                for (const QString& id : std::as_const(s.books)) {
                    RC_ASSERT(s.isArchived(id) != wanted.contains(id));
                }
                someoneActs(2);
                const Plan purge = s.plan("retire purge", Inputs().setTexts("--after", {"0"}));
                someoneActs(3);
                s.apply(purge);
                for (const QString& id : std::as_const(s.books)) {
                    RC_ASSERT(s.truth("workbooks", id).id().isEmpty() != wanted.contains(id));
                }
            },
            false));
    }

    void aScheduledRefreshIsNobodysChange() {
        StaleSite s(2);
        s.addRefreshTask(s.books[0]);
        s.start();
        s.server.edit([&](Content& content) {
            for (const QString& id : std::as_const(s.books)) {
                content["workbooks"].find(id)->fields["updatedAt"] =
                    isoTime(QDateTime::currentDateTimeUtc().addSecs(5));
            }
        });
        s.previewAndApply(s.plan("retire finish", Inputs().setFlag("--drop-refreshes", true)));
        QCOMPARE(s.states(), "archived used");
        QCOMPARE(s.truth("workbooks", s.books[1]).tags, QStringList{"kpi"});
        QCOMPARE(roundsReport(s.database()).summary, "0 MB freed, and 5 MB in the archive. 1 refresh task stopped.");
        s.previewAndApply(s.restore(s.books[0]));
        QCOMPARE(s.all("extract_refresh_tasks", "workbook_id", s.books[0]).size(), 1);
    }

    void aKeptWorkbookIsNotDueAgainUntilItsOwnerHasHeardAgain() {
        NEEDS_POSIX();
        StaleSite s(1);
        const MailSink sink;
        Cli cli(s);
        sink.addTo(cli.environment);
        const QStringList start{"retire", "start", "--to", s.archive.id(), "--wait", "0", "--send", "--yes"};
        QCOMPARE(cli.run(start).exit, 0);
        s.removeTag(s.books[0]);
        QCOMPARE(s.finish().steps.size(), 0);
        QCOMPARE(s.states(), "kept");
        sink.behave({{"ann@example.com", "refuse"}});
        const Ran refused = cli.run(start);
        QCOMPARE(refused.column("status"), (QStringList{"done", "failed"}));
        QCOMPARE(s.states(), "kept");
        VERIFY_HOLDS(roundsReport(s.database()).caveat, "1 tagged workbook has no waiting period");
        sink.behave({});
        QCOMPARE(cli.run({"resume", refused.column("plan_id").first(), "--yes"}).exit, 0);
        QCOMPARE(s.states(), "due");
        QCOMPARE(sink.recipients().size(), 2);
    }

    void aSecondStartLosesNoDraftAndAnOlderPlanLeavesItsRoundAlone() {
        NEEDS_POSIX();
        StaleSite s(2);
        const QString drafts = s.folder.filePath("drafts");
        const Plan older = s.plan("retire start", s.wish().setTexts("--drafts", {drafts}));
        for (const QString& id : std::as_const(s.books)) {
            s.apply(s.plan("retire start",
                           s.wish(30).setTexts("--drafts", {drafts}).setItems("--only", s.all("workbooks", "id", id))));
        }
        QCOMPARE(MailSink::readDrafts(drafts).size(), 2);
        s.removeTag(s.books[0]);
        s.apply(older);
        QCOMPARE(s.states(), "kept waiting");
    }

    void whatWasKeptOrChangedInTheArchiveIsNeverPurged() {
        StaleSite s(6);
        s.start();
        s.removeTag(s.books[0]);
        s.sync({"workbooks"});
        s.server.edit([&](Content& content) { content["workbooks"].find(s.books[0])->tags << retiringTag; });
        s.finish();
        for (const Record& project : {s.named("projects", "Home 1"), s.archive}) {
            s.apply(s.plan("move", Inputs()
                                       .setItems("ID", s.all("workbooks", "id", s.books[1]))
                                       .setItems("--to", QList<Record>{project})));
        }
        s.change("workbooks", s.books[2], {{"name", "Do not delete"}});
        s.change("workbooks", s.books[3], {{"description", "Needed"}});
        s.server.edit([&](Content& content) { content["workbooks"].find(s.books[4])->tags.removeAll(archiveTag); });
        s.purge();
        QCOMPARE(s.states(), "kept kept archived archived archived gone");
    }

    void aRoundIsOffWhenItsArchiveIsDeleted() {
        StaleSite s(1);
        s.start();
        s.server.edit([&](Content& content) { content.remove("projects", {s.archive.id()}); });
        QCOMPARE(outcome(s.finish()), "done");
        QCOMPARE(s.truth("workbooks", s.books[0]).tags, QStringList{"kpi"});
    }

    void whatWasLeftHalfDoneIsMadeUpOrNamed() {
        StaleSite s(1);
        s.addRefreshTask(s.books[0]);
        s.start();
        s.finish();
        QCOMPARE(outcome(s.apply(s.plan("retire finish", Inputs().setFlag("--drop-refreshes", true)))), "done");
        s.server.setMishaps({refusing("^DELETE .*/tags", 403004)});
        const Plan restore = s.previewAndApply(s.restore(s.books[0]));
        QCOMPARE(s.all("extract_refresh_tasks", "workbook_id", s.books[0]).size(), 1);
        VERIFY_HOLDS(errorOf([&] { s.restore(s.books[0]); }).message(), "resume " + restore.id);
    }

    void theOwnerOfTheSyncIsNotToldOfWhatIsNoLongerTheirs() {
        NEEDS_POSIX();
        StaleSite s(2);
        const Plan plan = s.plan("retire start", s.wish().setTexts("--drafts", {s.folder.filePath("drafts")}));
        s.change("workbooks", s.books[0], {{"owner/id", s.named("users", demo::adminName).id()}});
        s.apply(plan);
        QCOMPARE(s.states(), "- due");
        const QString text = MailSink::readDrafts(s.folder.filePath("drafts"))[0].toObject()["plain"].toString();
        QVERIFY2(text.contains("Home 1/Sales") && !text.contains("Home 0"), qPrintable(text));
        s.apply(s.undoOf(plan.id));
        QCOMPARE(s.states(), "- kept");
    }

    void aKilledFinishGoesOnAndItsWorkbooksStillComeBack() {
        StaleSite s;
        const Item before = s.truth("workbooks", s.books[0]);
        s.start();
        const Cli cli(s);
        const QString move = "^PUT .*/workbooks/" + s.books[0] + R"((\?|$))";
        s.server.setMishaps({{.match = move, .kind = Mishap::Kind::Edit},
                             {.match = "^PUT .*/tags", .kind = Mishap::Kind::Hang, .times = 9}});
        const auto process = cli.start({"retire", "finish", "--yes"});
        s.waitForRequest("^PUT .*/workbooks/" + s.books[0] + "/tags");
        process->kill();
        process->waitForFinished();
        s.server.setMishaps({});
        QCOMPARE(cli.run({"retire", "finish", "--yes"}).exit, 0);
        QCOMPARE(s.states(), "archived archived archived");
        QCOMPARE(s.sql("SELECT count(DISTINCT name) FROM workbooks WHERE tags LIKE '%archived%'"), QStringList{"3"});
        QCOMPARE(cli.run({"restore", "workbook", s.books[0], "--yes"}).exit, 0);
        const Item after = s.truth("workbooks", s.books[0]);
        QCOMPARE(std::tie(after.tags, after.rules), std::tie(before.tags, before.rules));
        QCOMPARE(after.name() + after["project/id"], before.name() + s.homes[0]);
    }

    void aPurgedWorkbookComesBackOnceAndOverNothing() {
        StaleSite s(2);
        const Item before = s.truth("workbooks", s.books[1]);
        s.start();
        s.finish();
        const Plan purge = s.purge();
        QCOMPARE(s.states(), "gone gone");
        VERIFY_HOLDS(roundsReport(s.database()).summary, "10 MB freed");
        QString namesake;
        s.server.edit([&](Content& content) { namesake = addWorkbook(content, "Sales", s.homes[1], s.owner); });
        QVERIFY(outcome(s.apply(s.restore(s.books[1]))).startsWith("conflict"));
        s.change("workbooks", namesake, {{"name", "Other"}});
        const Item back = s.truth("workbooks", s.previewAndApply(s.restore(s.books[1])).steps[0].item.id);
        QCOMPARE(std::tie(back.tags, back.rules), std::tie(before.tags, before.rules));
        QCOMPARE(back.name() + back["project/id"] + back["owner/id"], "Sales" + s.homes[1] + s.owner);
        VERIFY_HOLDS(errorOf([&] { s.restore(s.books[1]); }).message(), "nothing to restore");
        const QList<Step> undo = s.undoOf(purge.id).steps;
        QCOMPARE(
            std::ranges::count_if(undo, [](const Step& step) { return step.isOpen() && step.action() == "publish"; }),
            1);

        QCOMPARE(listBackups(s.database(), s.cachePath(), 1).size(), 0);
        const Cli cli(s);
        QCOMPARE(cli.run({"backup", "clear", "--older-than", "0"}).rows().size(), 2);
        QCOMPARE(cli.run({"backup", "clear", "--older-than", "0", "--yes"}).rows().size(), 2);
        QCOMPARE(QDir(s.cachePath() + ".backups").entryList(QDir::AllEntries | QDir::NoDotAndDotDot),
                 QStringList{"sending"});
        VERIFY_HOLDS(errorOf([&] { s.restore(s.books[0]); }).message(), "is gone");
    }

    void archivingCanGiveASuffixAndRestoringTakesItOff() {
        StaleSite s(2);
        const Cli cli(s);
        QCOMPARE(cli.run({"archive", "--to", s.archive.id(), "--suffix", "--yes"}).exit, 0);
        const int renamed = s.truth("workbooks", s.books[0]).name() == "Sales" ? 1 : 0;
        QCOMPARE(s.truth("workbooks", s.books[renamed]).name(), QString("Sales (Home %1)").arg(renamed));
        s.previewAndApply(s.restore(s.books[renamed]));
        const Item back = s.truth("workbooks", s.books[renamed]);
        QCOMPARE(back.name() + back["project/id"] + back.tags.join(' '), "Sales" + s.homes[renamed] + "kpi");
    }

    void watchingTellsOnceOfARoundThatIsDue() {
        StaleSite s(1);
        const auto news = [&] {
            return runToEnd(awaited(s.site->cache().write([](Store& store) {
                collectEvents(store);
                return takeNewEvents(store, "test");
            })));
        };
        news();
        s.start(1);
        QCOMPARE(news().size(), 0);
        s.database().run("UPDATE retirements SET due = '2020-01-01'");
        QCOMPARE(news().value(0).title, "A retiring campaign is due: 1 workbook");
        QCOMPARE(news().size(), 0);
        QVERIFY(!s.isArchived(s.books[0]));
    }

    void thePreviewSaysWhyEachWorkbookIsStale() {
        const StaleSite s(1);
        const QString evidence = runAudits(s.database(), {}, {"stale"}).first().findings.first().evidence;
        VERIFY_HOLDS(wordsForSteps(s.database(), s.plan("retire start", s.wish())).first().change, " · " + evidence);
    }

    void oneThatIsRestoredFromItsBackupNoLongerCountsAsFreed() {
        const StaleSite s(2);
        s.start();
        s.finish();
        s.purge();
        QCOMPARE(columnOf(retirementsReport(s.database()), "came_from", {{"id", s.books[1]}}), QStringList{"Home 1"});
        s.previewAndApply(s.restore(s.books[1]));
        s.sync({"workbooks"});
        QCOMPARE(s.states(), "gone kept");
        QCOMPARE(columnOf(retirementsReport(s.database(), {}), "location", {{"state", "kept"}}), QStringList{"Home 1"});
        QCOMPARE(columnOf(roundsReport(s.database()), "freed_mb"), QStringList{"5"});
    }
};

TABWARDEN_SUITE(RetireTest)

} // namespace tw::test

#include "retiretest.moc"
