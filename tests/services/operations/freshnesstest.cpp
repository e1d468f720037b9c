#include "services/access/changes.h"
#include "services/audit/audit.h"
#include "services/audit/policy.h"
#include "services/engine/sharedreads.h"
#include "services/operations/preview/preview.h"
#include "services/watch/watch.h"
#include "tests/support/cli.h"
#include "tests/support/colleague.h"
#include "tests/support/furnishedscene.h"
#include "tests/support/suite.h"

#include <QDir>

namespace tw::test {
namespace {

QStringList idsFoundBy(const Rig& rig, const QString& rule) {
    return columnOf(auditReport(runAudits(rig.database(), {}, {rule})), "id");
}

} // namespace

class FreshnessTest : public QObject {
    Q_OBJECT

private slots:
    void anExportOfRulesAppliedUnchangedKeepsADenialMadeSinceTheSync() {
        Scene s;
        const QString denial = "own/users/" + s.analyst + "/Read";
        s.server.edit([&](Content& content) { content["workbooks"].find(s.budget)->rules[denial] = "Deny"; });
        const Cli cli(s);
        const QString file = s.folder.filePath("rules.csv");
        QCOMPARE(cli.run({"permission", "export", "--in", "Team", "-o", file}).exit, 0);
        QCOMPARE(cli.run({"permission", "apply", file, "--yes"}).rows().size(), 0);
        QCOMPARE(s.truth("workbooks", s.budget).rules.value(denial), "Deny");
    }

    void aNameInARulesFileMustStillBeItsHoldersWhenTheStepIsSent() {
        Scene s;
        const QString file = s.file("rules.csv", "kind,path,scope,grantee_kind,grantee,capability,mode\n"
                                                 "workbook,Team/Q4/Budget,own,group,Analysts,Write,allow\n");
        const Plan plan = s.preview("permission apply", Inputs().setTexts("FILE", {file}));
        s.change("groups", s.analysts, {{"name", "Former analysts"}});
        QCOMPARE(outcome(s.apply(plan)), "conflict");
    }

    void whatCannotAskTableauExitsWithThreeAndWritesNothing() {
        UpkeepScene s;
        s.server.setMishaps({refusing("^GET .*/(users|projects|workbooks|datasources|views)[?]", 403004)});
        Cli cli(s);
        cli.environment.insert("TABWARDEN_DB_PASSWORD", "a long password");
        const QString out = s.folder.filePath("out.csv");
        const QString items = s.file("items.csv", "kind,id\nworkbook," + s.budget.toLatin1() + '\n');
        for (const QStringList& command :
             QList<QStringList>{{"permission", "export", "--in", s.team, "-o", out},
                                {"review", "start", "Q1", "--in", s.team, "-o", out},
                                {"notice", items, "--subject", "Hello", "--drafts", out},
                                {"export", "views", s.budget, "--workbooks", "-o", out},
                                {"user", "import", s.file("users.csv", "name,site_role\nAnalyst,Explorer\n")},
                                {"connection", "update", "--host", "db.example", "--user", "svc_books"}}) {
            const Ran ran = cli.run(command);
            QVERIFY2(ran.exit == 3 && !QFile::exists(out), qPrintable(command.join(' ') + ran.err));
        }
    }

    void whatCameSinceTheSyncIsAmongTheTargets() {
        UpkeepScene s;
        QString late;
        s.server.edit([&](Content& content) {
            late = addWorkbook(content, "Late", s.q4, s.leaver);
            const QList<Item> connections = content["workbooks"].find(s.budget)->connections;
            content["workbooks"].find(late)->connections = connections;
            content["workbooks"].find(late)->connections[0].fields["id"] = demo::newLuid();
            content["users"].find(s.analyst)->fields["siteRole"] = "SiteAdministratorCreator";
        });
        s.database().run("VACUUM mirror INTO ?", {s.folder.filePath("stale.db")});
        const auto onStaleCache = [&s](const QStringList& command) {
            const QTemporaryDir folder;
            QFile::copy(s.folder.filePath("stale.db"), folder.filePath("site.db"));
            Cli cli(s);
            cli.options[1] = folder.filePath("site.db");
            cli.environment.insert("TABWARDEN_DB_PASSWORD", "a long password");
            return cli.run(command);
        };
        const QString out = s.folder.filePath("out");
        QVERIFY(onStaleCache({"connection", "update", "--host", "db.example"}).column("id").contains(late));
        QVERIFY(onStaleCache({"download", "project", s.q4, "-o", out}).column("id").contains(late));
        QCOMPARE(
            onStaleCache({"user", "import", s.file("users.csv", "name,site_role\nAnalyst,Explorer\n")}).column("id"),
            QStringList{s.analyst});
        s.server.edit([&](Content& content) {
            addItem(content, "views", {.fields = {{"name", "New"}, {"workbook/id", s.budget}}});
        });
        QCOMPARE(onStaleCache({"export", "views", s.budget, "--workbooks", "-o", out}).column("name"),
                 QStringList({"Team/Q4/Budget/New", "Team/Q4/Budget/Summary"}));
    }

    void offboardingOnAllSitesFindsAnAccountMadeSinceTheSync() {
        Rig rig({.workbooks = 2, .cloud = false, .listLag = {}});
        const auto addBoth = [](Content& content) {
            addUser(content, "Leaver", "Creator");
            addUser(content, "Successor", "Creator");
        };
        rig.server.edit(addBoth);
        const Cli cli(rig);
        QCOMPARE(cli.run({"sync", "--all-sites", "--only", "users"}).exit, 0);
        rig.server.edit(addBoth, 1);
        QStringList sites = cli.run({"offboard", "Leaver", "--to", "Successor", "--all-sites"}).column("site");
        sites.removeDuplicates();
        QCOMPARE(sites.size(), 2);
    }

    void aListThatLosesARowThrowsUnlessAPartIsAskedFor() {
        Scene s;
        s.server.edit([](Content& content) { content.lossyList = "users"; });
        s.letListsCatchUp();
        SharedReads reads(s.site.get(), {});
        VERIFY_HOLDS(errorOf([&] { runToEnd(reads.list(Kind::User)); }).message(), "is incomplete");
        QVERIFY(!runToEnd(reads.listEvenInPart(Kind::User))->whole);
    }

    void aListThatIsForgottenWhileItIsReadIsReadAgain() {
        Scene s;
        SharedReads reads(s.site.get(), {}, std::chrono::hours(1));
        s.requests();
        auto reading = reads.list(Kind::Subscription);
        reads.forgetList(Kind::Subscription);
        runToEnd(std::move(reading));
        runToEnd(reads.list(Kind::Subscription));
        runToEnd(reads.list(Kind::Subscription));
        QCOMPARE(s.requests("/subscriptions").size(), 2);
    }

    void withoutRevisionsADeletionGoesByTheTimeOfChange() {
        Scene s;
        s.server.setMishaps({refusing("/revisions", 403004)});
        const Plan plan = s.preview("delete", s.with({{"ID", {s.budget}}}));
        s.server.edit([&](Content& content) { republish(content, s.budget, "a colleague's work"); });
        QCOMPARE(outcome(s.apply(plan)), "conflict");
    }

    void anOffboardingStopsAtASubscriptionMadeSince() {
        Scene s;
        const Plan plan = s.preview("offboard", s.with({{"USER", {s.leaver}}, {"--to", {s.successor}}}));
        s.server.edit([&](Content& content) {
            addItem(content, "subscriptions",
                    weekly({{"subject", "Late"},
                            {"content/id", s.budget},
                            {"content/type", "Workbook"},
                            {"user/id", s.leaver}}));
        });
        VERIFY_HOLDS(s.apply(plan).steps.last().reason, "subscribed to");
        QCOMPARE(s.truth("users", s.leaver)["siteRole"], "Creator");
    }

    void aFailedJobIsToldOnceItsItemCanBeRead() {
        Scene s;
        const auto news = [&s] { return runToEnd(deliverEvents(s.site.get(), {}, "test", {}, {})).events; };
        runToEnd(awaited(startWatching(s.site.get(), {}, "test")));
        s.server.edit([&](Content& content) {
            addItem(content, "jobs",
                    {.fields = {{"status", "Failed"},
                                {"jobType", "refresh_extracts"},
                                {"createdAt", isoNow()},
                                {"endedAt", isoTime(QDateTime::currentDateTimeUtc().addSecs(5))}},
                     .reads = s.budget,
                     .notes = "No such table"});
        });
        s.sync({"jobs"});
        s.server.setMishaps({{.match = "/jobs/", .answer = {200, "<tsResponse"}, .times = 99}});
        QCOMPARE(news().size(), 0);
        s.server.setMishaps({});
        QCOMPARE(news().value(0).itemId, s.budget);
    }

    void aGroupThatOnlyAVirtualConnectionNamesIsInUse() {
        FurnishedScene s;
        s.server.edit([&](Content& content) {
            content["groups"].find(s.idle)->members = {s.outsider};
            content["virtualConnections"].find(s.lake)->rules["own/groups/" + s.idle + "/Connect"] = "Allow";
        });
        const Ran ran = Cli(s).run({"audit", "unused-groups", "--fix", "--yes"});
        QVERIFY2(!ran.column("id").contains(s.idle) && s.truth("groups", s.idle).id() == s.idle, qPrintable(ran.err));
    }

    void accessChangesNameANewAdministrator() {
        Scene s;
        // The history counts in seconds.
        runToEnd(sleepFor(Milliseconds(1100), {}));
        const QString since = isoNow();
        s.server.edit([](Content& content) { addUser(content, "Newcomer", "SiteAdministratorCreator"); });
        s.sync({"users", "groups", "group_users"});
        VERIFY_HOLDS(accessChangesReport(s.database(), since, {}, "Read").summary, "Newcomer (Site Administrator");
    }

    void theAudienceIsToldOnlyOfWhatItMayView() {
        Scene s;
        s.server.edit([&](Content& content) {
            for (const QString& user : {s.analyst, s.outsider}) {
                content["users"].find(user)->fields["email"] = user + "@example.com";
                addItem(
                    content, "subscriptions",
                    weekly(
                        {{"subject", "S"}, {"content/id", s.budget}, {"content/type", "Workbook"}, {"user/id", user}}));
            }
        });
        const Ran ran =
            Cli(s).run({"notice", "-", "--subject", "S", "--audience", "--drafts", s.folder.filePath("mail")},
                       "kind,id\nworkbook," + s.budget.toLatin1() + '\n');
        QVERIFY2(ran.column("user_id").contains(s.analyst) && !ran.column("user_id").contains(s.outsider), ran.out);
    }

    void aUserWhoWasSeenAddedIsNotInactiveAndTheFixSparesAdministrators() {
        UpkeepScene s;
        s.change("users", s.outsider, {{"siteRole", "SiteAdministratorExplorer"}});
        s.change("subscriptions", s.subscription, {{"suspended", "false"}});
        QString added;
        s.server.edit([&](Content& content) { added = addUser(content, "Newcomer", "Viewer"); });
        s.change("users", s.successor, {{"siteRole", "Unlicensed"}});
        s.sync({"users"});
        s.previewAndApply(s.plan("user role", s.with({{"USER", {s.successor}}}).setTexts("--to", {"Viewer"})));
        const QStringList found = idsFoundBy(s, "inactive-users");
        QVERIFY(found.contains(s.outsider) && !found.contains(added) && !found.contains(s.successor));

        const Plan fix = previewPlan(s.database(), s.fixOf("inactive-users"));
        QCOMPARE(std::ranges::count(fix.steps, "Outsider", &Step::name), 0);
        const QString warning = std::ranges::find(fix.steps, "Leaver", &Step::name)->warning;
        VERIFY_HOLDS(warning, "will stop: Q&A <today>");
        VERIFY_HOLDS(warning, "own or receive: Low");
    }

    void anAlertOrARecentCustomViewIsUse() {
        Scene s;
        s.sync();
        QVERIFY(idsFoundBy(s, "stale").contains(s.budget) && idsFoundBy(s, "stale").contains(s.forecast));
        const QString view = s.all("views", "workbook_id", s.budget).first().id();
        s.server.edit([&](Content& content) {
            addItem(content, "dataAlerts", {.fields = {{"subject", "Low"}, {"owner/id", s.leaver}, {"view/id", view}}});
            addItem(content, "customviews",
                    {.fields = {{"name", "Mine"}, {"workbook/id", s.forecast}, {"createdAt", isoNow()}}});
        });
        s.sync();
        QVERIFY(!idsFoundBy(s, "stale").contains(s.budget) && !idsFoundBy(s, "stale").contains(s.forecast));
    }

    void agesGoByTableausClock() {
        Scene s;
        s.change("users", s.analyst, {{"lastLogin", isoTime(QDateTime::currentDateTimeUtc().addDays(-120))}});
        s.sync({"users"});
        QVERIFY(idsFoundBy(s, "inactive-users").contains(s.analyst));
        s.server.edit([](Content& content) { content.clockLead = -std::chrono::days(100); });
        s.sync({"users"});
        QVERIFY(!idsFoundBy(s, "inactive-users").contains(s.analyst));
    }

    void aNameMeansTheItemThatHasItNow() {
        Scene s;
        s.change("workbooks", s.budget, {{"name", "Budget 2025"}});
        s.change("workbooks", s.forecast, {{"name", "Budget"}});
        const Inputs replacing = s.with({{"ID", {s.budget}}}).setTexts("--find", {"2025"}).setTexts("--with", {"2026"});
        s.requests();
        const QString file = s.folder.filePath("out.pdf");
        QCOMPARE(Cli(s).run({"export", "view", "Team/Q4/Budget/Summary", "-o", file}).exit, 0);
        QVERIFY(readFile(file).startsWith("%PDF"));
        QCOMPARE(s.requests(s.all("views", "workbook_id", s.forecast).first().id() + "/pdf").size(), 1);
        QCOMPARE(s.plan("replace", replacing).steps.size(), 1);
    }
};

TABWARDEN_SUITE(FreshnessTest)

} // namespace tw::test

#include "freshnesstest.moc"
