#include "services/acrosssites/lockoutguard.h"
#include "tests/support/cli.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"

namespace tw::test {

class WrongSiteTest : public QObject {
    Q_OBJECT

private slots:
    void anEnvironmentThatDisagreesWithTheProfileIsRefused() {
        Scene s;
        Cli cli(s);
        cli.run({"profile", "add", "production"});
        cli.environment.remove("TABWARDEN_SERVER");
        cli.environment.insert("TABWARDEN_SITE", "staging");
        s.requests();
        const Ran ran = cli.run({"tag", "add", "workbook", s.budget, "x", "--yes"});
        QCOMPARE(ran.exit, 2);
        VERIFY_HOLDS(ran.err, "TABWARDEN_SITE names another");
        QCOMPARE(s.requests(), QStringList());
    }

    void theEnvironmentMayCallTheDefaultSiteDefault() {
        Rig rig({.workbooks = 2, .cloud = false});
        rig.server.edit([](Content& content) { content.contentUrl.clear(); });
        rig.connection.site.clear();
        rig.reopen();
        rig.sync({"users"});
        Cli cli(rig);
        cli.environment.remove("TABWARDEN_SERVER");
        cli.environment.insert("TABWARDEN_SITE", "Default");
        QCOMPARE(cli.run({"list", "users"}).exit, 0);
        QCOMPARE(Cli(rig).run({"profile", "add", "production"}).rows().size(), 1);
        QCOMPARE(cli.run({"--profile", "production", "list", "users"}).exit, 0);
    }

    void aPlanIsUndoneAndAReviewClosedOnlyOnItsOwnServerWhileThatAnswers() {
        const demo::Options options{.workbooks = 2, .listLag = {}};
        auto production = std::make_unique<Rig>(options);
        Rig copy(options);
        Cli cli(copy);
        cli.environment.insert("TABWARDEN_SERVER", production->connection.server.toString());
        cli.run({"sync", "--only", "workbooks"});
        const QString book = cli.run({"list", "workbooks"}).column("id").first();
        const QString plan = cli.run({"tag", "add", "workbook", book, "x", "--yes"}).column("plan_id").first();
        const QString project = cli.run({"project", "create", "Empty", "--yes"}).column("id").first();
        QCOMPARE(cli.run({"review", "start", "Q1", "--in", project, "-o", copy.folder.filePath("q1.csv")}).exit, 0);
        copy.server.edit([&book](Content& content) { content["workbooks"].find(book)->tags << "x"; });

        cli.environment.insert("TABWARDEN_SERVER", copy.connection.server.toString());
        QCOMPARE(cli.run({"undo", plan, "--yes"}).exit, 2);
        QVERIFY(copy.truth("workbooks", book).tags.contains("x"));
        VERIFY_HOLDS(cli.run({"review", "close", "Q1", "-o", copy.folder.filePath("q1"), "--yes"}).err,
                     "was started on");
        production.reset();
        QCOMPARE(cli.run({"undo", plan, "--yes"}).column("status"), QStringList{"done"});
    }

    void anotherSitesCacheIsNotReadAsThisOnes() {
        const Scene s;
        Cli cli(s);
        cli.environment.insert("TABWARDEN_SITE", s.server.connection(1).site);
        const Ran ran = cli.run({"audit", "open-content"});
        QCOMPARE(ran.exit, 2);
        VERIFY_HOLDS(ran.err, "This cache holds the site “larkspur”");
    }

    void aSecretGoesToNoOtherServer() {
        const Scene s;
        Rig other({.workbooks = 1, .seed = 2});
        Cli cli(s);
        const QStringList add{"profile",
                              "add",
                              "other",
                              "--server",
                              other.connection.server.toString(),
                              "--site",
                              other.connection.site,
                              "--token-name",
                              "demo"};
        VERIFY_HOLDS(cli.run(add).err, "No secret was given");
        // The rest needs a profile without a secret, which only a system without a keychain saves.
        NEEDS_POSIX();
        cli.environment.remove("TABWARDEN_SERVER");
        QCOMPARE(cli.run(add).exit, 3);
        cli.environment.insert("TABWARDEN_SERVER", s.connection.server.toString());
        other.requests();
        const QStringList promote{"promote", "workbook", "Any", "--project", s.live};
        QVERIFY(cli.run(promote + QStringList{"--from", "other"}).exit > 0);
        cli.environment.insert("TABWARDEN_FROM_SERVER", other.connection.server.toString());
        cli.environment.insert("TABWARDEN_FROM_SITE", other.connection.site);
        QCOMPARE(cli.run(promote).exit, 2);
        QCOMPARE(other.requests("signin"), QStringList());
    }

    void anAccountIsGivenUpAfterTwoRefusalsUnlessItHasWorked() {
        const auto site = [](const QString& name) { return KnownSite{{.id = "one account"}, name}; };
        const Error refusal(Fault::SignInRefused, {});
        LockoutGuard guard;
        guard.note(site("a"), refusal);
        QVERIFY(guard.isGivenUp(site("a")) && !guard.isGivenUp(site("b")));
        guard.note(site("b"), refusal);
        QVERIFY(guard.isGivenUp(site("c")));
        guard.note(site("d"), {});
        QVERIFY(!guard.isGivenUp(site("c")));
    }
};

TABWARDEN_SUITE(WrongSiteTest)

} // namespace tw::test

#include "wrongsitetest.moc"
