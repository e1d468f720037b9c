#include "services/acrosssites/comparison.h"
#include "services/acrosssites/sitereports.h"
#include "services/engine/journal.h"
#include "tests/support/cli.h"
#include "tests/support/colleague.h"
#include "tests/support/suite.h"

namespace tw::test {
namespace {

/// A Server whose two sites share a token. The rig's is the target, and has no source of the workbook's.
struct TwoSites : Rig {
    TwoSites()
        : Rig({.workbooks = 12, .cloud = false, .listLag = {}, .jobTime = Milliseconds(10)}),
          other(server.connection(1), secrets, folder.filePath("other.db")) {
        server.edit(
            [this](Content& content) {
                Item& reader = *std::ranges::find_if(content["workbooks"].edit(),
                                                     [](const Item& each) { return !each.reads.isEmpty(); });
                reader.fields.insert({{"name", "Ours"}, {"description", "From test"}, {"showTabs", "true"}});
                reader.tags = {"year end"};
                Item& read = *content["datasources"].find(reader.reads);
                read.fields["name"] = "Our source";
                read.connections[0].fields.insert(
                    {{"serverAddress", "Test-DB"}, {"userName", "svc_x"}, {"embedPassword", "true"}});
                book = Record({Kind::Workbook, reader.id()}, "Ours");
            },
            1);
        runToEnd(syncSite(&other, {}, {}));
        sync();
        project = named("projects", "Archive");
    }

    Plan promotion(bool overwrite = false) {
        Inputs inputs = promoting({book}, &other, project).setFlag("--overwrite", overwrite);
        return withSecret(plan("promote", inputs.setTexts("--map-host", {"test-db=live-db"})), "svc_x on live-db",
                          "long enough");
    }
    QStringList parcels() const {
        return QDir(cachePath() + ".backups/promoting").entryList(QDir::Dirs | QDir::NoDotAndDotDot);
    }
    QList<KnownSite> known() {
        return {{{.name = "Live", .connection = connection}, cachePath()},
                {{.name = "Test", .connection = other.connection()}, other.cache().path()}};
    }

    Site other;
    Record book;
    Record project;
};

} // namespace

class PromoteTest : public QObject {
    Q_OBJECT

private slots:
    void aWorkbookComesWithItsSourceHostAndPasswordAndAnUndoDeletesBoth() {
        TwoSites s;
        VERIFY_HOLDS(s.promotion().steps[0].warning, "credentials (svc_x on live-db) are not in the file");
        QCOMPARE(s.parcels(), QStringList());
        const Plan plan = s.previewAndApply(s.promotion());
        QCOMPARE(outcome(plan), "done done");
        const Item source = s.truth("datasources", plan.steps[0].item.id);
        const Item book = s.truth("workbooks", plan.steps[1].item.id);
        QCOMPARE(source.connections[0]["serverAddress"] + source.connections[0]["embedPassword"], "live-dbtrue");
        QCOMPARE(book.reads, source.id());
        QCOMPARE(book["description"] + book["showTabs"] + book.tags.join(','), "From testtrueyear end");
        QVERIFY(!s.sql("SELECT name FROM views WHERE workbook_id = '" + book.id() + '\'').contains(demo::hiddenSheet));
        QVERIFY(!readFile(s.cachePath() + ".record-wal").contains("long enough"));
        const Plan undo = s.apply(s.undoOf(plan.id));
        QCOMPARE(outcome(undo), "done done");
        QVERIFY(!undo.fallsShort && s.truth("datasources", source.id()).id().isEmpty());
    }

    void anUndoLeavesASourceThatAWorkbookStillReads() {
        TwoSites s;
        const Plan plan = s.apply(s.promotion());
        const QString source = plan.steps[0].item.id;
        s.server.setMishaps({refusing("DELETE.*/workbooks", 403000, 1)});
        QCOMPARE(outcome(s.apply(s.undoOf(plan.id))), "failed failed");

        s.project = s.named("projects", "Finance");
        QCOMPARE(outcome(s.apply(s.promotion())), "done");
        const Plan undo = s.apply(s.undoOf(plan.id));
        QCOMPARE(outcome(undo), "done conflict");
        VERIFY_HOLDS(undo.steps[1].reason, "Ours");
        QCOMPARE(s.truth("datasources", source).id(), source);
    }

    void offboardingFindsAPersonWhoWasAddedSinceTheSync() {
        TwoSites s;
        const Cli cli(s);
        QCOMPARE(cli.run({"sync", "--all-sites"}).exit, 0);
        s.server.edit([](Content& content) { addUser(content, "late", "Creator"); }, 1);
        const auto result = cli.run({"offboard", "late", "--to", demo::adminName, "--all-sites"});
        QCOMPARE(result.column("site").value(0), "larkspur-test");
    }

    void anOverwriteIsAskedForShowsItsDifferenceAndIsUndone() {
        TwoSites s;
        const QString id = s.apply(s.promotion()).steps[1].item.id;
        VERIFY_HOLDS(errorOf([&] { s.promotion(); }).message(), "--overwrite");
        s.server.edit([&](Content& content) {
            Item& live = *content["workbooks"].find(id);
            live.revisions.last().replace(" / [main]", " * [main]");
            live.fields["description"] = "Signed off";
            live.tags = {"live"};
        });
        const Item before = s.truth("workbooks", id);
        const Plan plan = s.promotion(true);
        VERIFY_HOLDS(plan.steps[0].summary, "was edited");
        QCOMPARE(outcome(s.apply(plan)), "done");
        QCOMPARE(s.truth("workbooks", id).tags, QStringList({"live", "year end"}));
        QCOMPARE(outcome(s.apply(s.undoOf(plan.id))), "done");
        const Item after = s.truth("workbooks", id);
        QCOMPARE(after.revisions.last(), before.revisions.last());
        QCOMPARE(after["description"] + after.tags.join(','), "Signed offlive");

        const Plan late = s.promotion(true);
        s.server.edit([&](Content& content) { republish(content, id, "theirs"); });
        QCOMPARE(outcome(s.apply(late)), "conflict");
    }

    void aPlanIsResumedWithoutTheOtherSite() {
        TwoSites s;
        s.server.setMishaps({refusing("POST.*/workbooks", 400000, 1)});
        const Plan first = s.apply(s.promotion());
        QCOMPARE(outcome(first), "done failed");
        s.server.edit([&s](Content& content) { content.remove("workbooks", {s.book.id()}); }, 1);
        const Plan resumed = s.apply(loadPlan(s.database(), catalog().types, first.id));
        QCOMPARE(outcome(resumed), "done done");
        QCOMPARE(s.truth("workbooks", resumed.steps[1].item.id).reads, first.steps[0].item.id);
    }

    void aSourceOfWhichThereAreSeveralStopsTheWorkbook() {
        TwoSites s;
        s.server.edit([](Content& content) {
            for (const int index : {0, 1}) {
                content["datasources"].edit()[index].fields["name"] = "our SOURCE";
            }
        });
        const Plan plan = s.apply(s.promotion());
        QCOMPARE(outcome(plan), "failed");
        VERIFY_HOLDS(plan.steps[0].reason, "Several data sources");
    }

    void peopleCountOnceByTheirHighestRoleAndProjectsAreCompared() {
        TwoSites s;
        const auto creators = [&s] {
            return columnOf(siteLicencesReport(s.known()), "people", {{"licence", "Creator"}}).first().toInt();
        };
        const auto viewers = [&s] {
            return columnOf(siteLicencesReport(s.known()), "people", {{"licence", "Viewer"}}).first().toInt();
        };
        const std::pair before(creators(), viewers());
        s.server.edit([](Content& content) { addUser(content, "both", "Viewer"); });
        s.server.edit([](Content& content) { addUser(content, "BOTH", "Creator"); }, 1);
        runToEnd(syncSite(&s.other, {}, {}));
        s.sync();
        QCOMPARE(std::pair(creators() - 1, viewers()), before);
        QCOMPARE(columnOf(personReport(s.known(), "Both"), "site_role"), QStringList({"Viewer", "Creator"}));
        QVERIFY(personReport({{{.name = "New"}, s.folder.filePath("none.db")}}, "both").incomplete);

        const QString path =
            findRecord(s.other.cache().database(), s.book.ref())[field::projectPath].section('/', 0, 0);
        const Record project = s.named("projects", path);
        const bool isLocked = project[field::contentPermissions] == "LockedToProject";
        s.change("projects", project.id(), {{"contentPermissions", isLocked ? "ManagedByOwner" : "LockedToProject"}});
        s.sync({"projects", "permissions"}, Depth::Full);
        const Report compared = compareProjects(s.known()[1], path, s.known()[0], path);
        QCOMPARE(columnOf(compared, "state", {{"name", "Ours"}}), QStringList{"missing"});
        VERIFY_HOLDS(columnOf(compared, "detail", {{"state", "rules"}}).join(' '), "Only on");
        QVERIFY(compareProjects(s.known()[0], path, s.known()[0], path).table.rows.isEmpty());
    }

    void theCommandLineGoesThroughAllSites() {
        const TwoSites s;
        const Cli cli(s);
        QCOMPARE(cli.run({"list", "users", "--all-sites"}).exit, 2);
        QCOMPARE(cli.run({"sync", "--only", "users", "--all-sites"}).column("site"),
                 QStringList({"larkspur", "larkspur-test"}));
        QCOMPARE(cli.run({"sites", "person", demo::adminName}).rows().size(), 2);
        QCOMPARE(cli.run({"watch", "--once", "--all-sites"}).exit, 0);
        QCOMPARE(cli.run({"audit", "stale", "--fix", "--all-sites"}).exit, 2);
    }

    void aVirtualConnectionOfTheOtherSiteIsRefusedByName() {
        TwoSites s;
        s.server.edit(
            [&](Content& content) {
                content["workbooks"].find(s.book.id())->revisions << workbookFile({"One"}).replace(
                    "<worksheets>", "<datasources><datasource name='v'><connection class='publishedConnection' "
                                    "resourceId='abc' resourceName='Lake'/></datasource></datasources><worksheets>");
            },
            1);
        const Plan plan = s.previewAndApply(s.plan("promote", promoting({s.book}, &s.other, s.project)));
        QCOMPARE(outcome(plan), "failed");
        VERIFY_HOLDS(plan.steps[0].reason, "virtual connection “Lake”");
    }
};

TABWARDEN_SUITE(PromoteTest)

} // namespace tw::test

#include "promotetest.moc"
