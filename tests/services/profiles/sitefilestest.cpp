#include "services/cache/schema.h"
#include "services/core/wholefile.h"
#include "services/engine/undo.h"
#include "services/operations/tags/tags.h"
#include "services/profiles/profiles.h"
#include "tests/support/cli.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"

#include <QDir>

namespace tw::test {
namespace {

/// As gnome-keyring answers while it is locked.
class LockedSecrets : public SecretStore {
public:
    Task<QString> read(QString /*key*/, std::stop_token /*stop*/) override { co_return QString(); }
    Task<> write(QString /*key*/, QString value, std::stop_token /*stop*/) override {
        if (!value.isEmpty()) {
            throw Error(Fault::Keychain, "Cannot create an item in a locked collection.");
        }
        co_return;
    }
};

} // namespace

class SiteFilesTest : public QObject {
    Q_OBJECT

private slots:
    void theJournalOutlastsAProfileAndAnAddress() {
        Rig rig;
        Cli cli(rig);
        cli.options = {"--format", "json"};
        const QString moved = rig.connection.server.toString().replace("127.0.0.1", "localhost");
        auto run = [cli](const QStringList& arguments) mutable {
            cli.environment.remove("TABWARDEN_SERVER");
            return cli.run(QStringList{"--profile", "prod"} + arguments);
        };
        cli.run({"profile", "add", "prod"});
        run({"sync", "--only", "workbooks"});
        const QStringList plan =
            run({"tag", "add", "workbook", run({"list", "workbooks"}).column("id").first(), "x", "--yes"})
                .column("plan_id");
        QCOMPARE(plan.size(), 1);

        cli.run({"profile", "remove", "prod"});
        QCOMPARE(cli.run({"profile", "caches"}).column("plans"), QStringList{"1"});
        cli.run({"profile", "add", "prod"});
        QCOMPARE(run({"journal"}).column("plan_id"), plan);

        const QStringList move{"profile", "update", "prod", "--server", moved};
        VERIFY_HOLDS(cli.run(move).err, "No secret was given");
        cli.environment.insert("TABWARDEN_SERVER", moved);
        QCOMPARE(cli.run(move).column("site"), QStringList{rig.connection.site});
        QCOMPARE(run({"journal"}).column("plan_id"), plan);

        cli.run({"profile", "remove", "prod"});
        cli.run({"profile", "add", "prod", "--server", moved, "--site", rig.connection.site});
        QCOMPARE(run({"undo", plan.first(), "--yes"}).column("status"), QStringList{"done"});
        QCOMPARE(cli.run({"profile", "caches"}).column("server"), QStringList{moved});
    }

    void aCopyOfAServerAndANewSiteAtTheOldAddressGetTheirOwnFiles() {
        Rig rig;
        const Profiles profiles(rig.folder.path(), rig.folder.path(), std::make_shared<MemorySecrets>());
        const Profile production = profiles.save({.name = "production", .connection = rig.connection});
        const QString path = profiles.cachePath(production);
        runToEnd(Site(rig.connection, rig.secrets, path).open({}));
        const auto cacheFor = [&profiles](const Profile& profile, const Rig& answering) {
            return profiles.cachePath(runToEnd(profiles.withItsFiles(profile, &answering.site->session(), {})));
        };
        QVERIFY(!profiles.needsSiteId(production));

        const Profile again = profiles.save({.name = "again", .connection = rig.connection});
        QVERIFY(profiles.needsSiteId(again));
        QCOMPARE(cacheFor(again, rig), path);
        QVERIFY(!profiles.needsSiteId(profiles.named("again")));
        QVERIFY(cacheFor(again, Rig({.workbooks = 1, .seed = 2})) != path);

        rig.connection.server.setHost("localhost");
        QVERIFY(cacheFor(profiles.save({.name = "copy", .connection = rig.connection}), rig) != path);
    }

    void theMirrorKnowsItsSiteWithoutTheRecord() {
        Rig rig;
        rig.sync({"users"});
        rig.site.reset();
        QVERIFY(QFile::remove(recordPathOf(rig.cachePath())));
        const Rig other({.workbooks = 1, .seed = 2});
        rig.connection = other.connection;
        rig.reopen();
        VERIFY_HOLDS(errorOf([&] { rig.sync({"users"}); }).message(), "belongs to another site");
    }

    void backupsMoveWithTheCache() {
        Scene s;
        Cli cli(s);
        const QString plan = cli.run({"delete", "workbook", s.budget, "--yes"}).column("plan_id").first();
        s.site.reset();
        QDir folder(s.folder.path());
        for (const QString& name : folder.entryList({"site.db*"})) {
            QVERIFY(folder.rename(name, "moved-" + name));
        }
        cli.options[1] = folder.filePath("moved-site.db");
        QCOMPARE(cli.run({"undo", plan, "--yes"}).column("status").value(0), "done");
    }

    void noOutputReplacesOurOwnFiles() {
        const Rig rig;
        QDir().mkpath(rig.cachePath() + ".backups/1");
        writeFile(rig.cachePath() + ".backups/1/Book.twb", "saved");
        QStringList suffixes{"", "-wal", ".record", ".record-wal", ".plan-lock", ".backups/1/Book.twb"};
#ifndef Q_OS_WIN
        // On Windows this would make a shortcut, which is a file of its own.
        QVERIFY(QFile::link(recordPathOf(rig.cachePath()), rig.folder.filePath("site.db.link")));
        suffixes << ".link";
#endif
        for (const QString& suffix : std::as_const(suffixes)) {
            VERIFY_HOLDS(errorOf([&] { WholeFile(rig.cachePath() + suffix).commit(); }).message(),
                         "Tabwarden's own files");
        }
        QVERIFY_THROWS_NO_EXCEPTION(WholeFile(rig.cachePath() + ".csv").commit());
    }

    void aDamagedRecordIsNamed() {
        Scene s;
        s.apply(planAddTags({s.cached(s.budget)}, {"x"}));
        s.site.reset();
        QByteArray bytes = readFile(recordPathOf(s.cachePath()));
        bytes.replace(bytes.indexOf("tag_add") / 4096 * 4096, 4096, QByteArray(4096, 'U'));
        writeFile(recordPathOf(s.cachePath()), bytes);
        VERIFY_HOLDS(Cli(s).run({"journal"}).err, "site.db.record, which holds the plan history");
    }

    void aPlanThatIsStoppedSaysHowToResume() {
        NEEDS_POSIX();
        Scene s;
        const Cli cli(s);
        s.server.setMishaps({{.match = "^PUT", .kind = Mishap::Kind::Hang}});
        const auto process = cli.start({"tag", "add", "workbook", s.budget, "x", "--yes"});
        s.waitForRequest("^PUT");
        process->terminate();
        QVERIFY(process->waitForFinished(60'000));
        const QString plan = s.sql("SELECT plan_id FROM journal").first();
        VERIFY_HOLDS(process->readAllStandardError(), "resume " + plan + " --yes");
        s.server.setMishaps({});
        QCOMPARE(cli.run({"resume", plan, "--yes"}).exit, 0);
    }

    void aFailedUndoIsOfferedAgainRatherThanThePlanBefore() {
        Scene s;
        const Plan first = s.apply(planAddTags({s.cached(s.budget)}, {"first"}));
        const Plan second = s.apply(planAddTags({s.cached(s.forecast)}, {"second"}));
        s.server.setMishaps({refusing("^DELETE", 403004)});
        QCOMPARE(outcome(s.undo(second.id)), "failed");
        QCOMPARE(latestUndoablePlan(s.database(), catalog().types), second.id);
        s.server.setMishaps({});
        QCOMPARE(outcome(s.undo(second.id)), "done");
        QCOMPARE(latestUndoablePlan(s.database(), catalog().types), first.id);
    }

    void aLockedKeychainIsNotAnEmptyOne() {
        const Rig rig;
        const Profiles profiles(rig.folder.path(), rig.folder.path(), std::make_shared<LockedSecrets>());
        const Profile profile = profiles.save({.name = "p", .connection = rig.connection});
        VERIFY_HOLDS(errorOf([&] { runToEnd(profiles.secretsOf(profile, {})); }).message(), "is locked");
        VERIFY_HOLDS(errorOf([&] { runToEnd(profiles.remove(profile, {})); }).message(), "is locked");
    }

    void aFixOnMissingDataIsNoSuccess() {
        const Rig rig;
        rig.sync({"projects", "users", "datasources"});
        QCOMPARE(Cli(rig).run({"audit", "orphaned-sources", "--fix", "--yes"}).exit, 3);
    }
};

TABWARDEN_SUITE(SiteFilesTest)

} // namespace tw::test

#include "sitefilestest.moc"
