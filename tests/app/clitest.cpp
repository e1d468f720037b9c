#include "tests/support/cli.h"

#include "services/operations/tags/tags.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"

#include <QJsonObject>

namespace tw::test {

class CliTest : public QObject {
    Q_OBJECT

private slots:
    void aTableLeadsWithTheNameFitsTheTerminalAndPutsTheAllowedFirst() {
        Rig rig;
        rig.sync();
        Cli cli(rig);
        cli.options = {"--cache", rig.cachePath()};
        QVERIFY(cli.run({"list", "workbooks"}).out.startsWith("Name "));
        cli.environment.insert("COLUMNS", "80");
        const QString id = rig.named("projects", "Finance").id();
        for (const QStringList& command : {QStringList{"list", "workbooks"},
                                           {"access", "item", "project", id},
                                           {"tag", "add", "workbook", rig.all("workbooks").first().id(), "x"}}) {
            const QStringList lines = QString::fromUtf8(cli.run(command).out).split('\n');
            QCOMPARE(lines.first().section(' ', 0, 0), command.first() == "access" ? "User" : "Name");
            QCOMPARE(lines.filter(QRegularExpression(".{81}")), QStringList());
        }
        const QByteArray access = cli.run({"access", "item", "project", id}).out;
        QVERIFY(access.contains("Allowed:") && access.lastIndexOf("Allowed:") < access.indexOf("Denied:"));
    }

    void undoTakesBackOnlyTheItemsNamed() {
        Rig rig;

        rig.sync();
        const Cli cli(rig);
        const QList<Record> books = rig.all("workbooks").first(4);
        const QString plan = rig.apply(planAddTags(books, {"mine"})).id;
        const auto tagged = [&] {
            return std::ranges::count_if(
                books, [&rig](const Record& book) { return rig.truth("workbooks", book.id()).tags.contains("mine"); });
        };
        const Ran unknown = cli.run({"undo", plan, "--only", "No such book", "--yes"});
        QCOMPARE(unknown.exit, 2);
        VERIFY_HOLDS(unknown.err, "no step about “No such book”");
        QCOMPARE(cli.run({"undo", plan, "--only", books[0].id(), books[2].name().toUpper(), "--yes"}).column("id"),
                 QStringList({books[2].id(), books[0].id()}));
        QCOMPARE(tagged(), 2);
        QCOMPARE(cli.run({"undo", plan, "--yes"}).column("status"),
                 QStringList({"done", "skipped", "done", "skipped"}));
        QCOMPARE(tagged(), 0);
    }

    void whatIsNotMadeYetHasNoId() {
        const Scene s;
        const Ran ran = Cli(s).run({"user", "add", "new@x", "--role", "Viewer", "--group", "Analysts"});
        QCOMPARE(ran.column("id"), QStringList({"", ""}));
    }

    void aPathNamesAnItemWhoseNameEndsInASpace() {
        Rig rig;
        rig.server.edit([](Content& content) { content["datasources"].edit().first().fields["name"] = " padded "; });
        rig.sync();
        const Record padded = rig.all("datasources", "name", " padded ").first();
        QCOMPARE(Cli(rig).run({"show", "datasource", padded[field::path].trimmed()}).column("id"),
                 QStringList{padded.id()});
    }
    void readsTheCacheOffline() {
        Rig rig;
        const Cli cli(rig);
        QCOMPARE(cli.run({"list", "users"}).exit, 3);
        const Ran synced = cli.run({"sync"});
        QCOMPARE(synced.exit, 0);
        QCOMPARE(synced.column(field::state).count("complete"), synced.rows().size() - 1);
        QCOMPARE(rig.differences(), QStringList());
        rig.requests();

        const QJsonValue source =
            cli.run({"list", "datasources", "--where", "is_certified=true", "--limit", "1"}).rows()[0];
        QVERIFY(source["is_certified"].toBool() && source["tags"].isArray() && source["size"].isDouble());
        QCOMPARE(cli.run({"search", "SUPPLY chain", "--limit", "2"}).column(field::name),
                 QStringList({"Supply Chain", "Supply Chain"}));
        QCOMPARE(cli.run({"sql", "SELECT count(*) AS n FROM workbooks"}).column("n"), QStringList{"12"});
        QCOMPARE(cli.run({"status"}).column("stream"), synced.column("stream"));
        QCOMPARE(cli.run({"changes", "--since", "7d"}).out, "[]\n");
        QCOMPARE(rig.requests(), QStringList());
    }

    void badInputExits2AndNamesTheCause_data() {
        QTest::addColumn<QString>("cause");
        QTest::newRow("list wrokbooks") << "workbooks";
        QTest::newRow("list users --where role=x") << "site_role";
        QTest::newRow("list users --limit many") << "whole number";
        QTest::newRow("changes --since 31/01/2026") << "2026-01-31";
        QTest::newRow("sync --quick --full") << "not both";
        QTest::newRow("audit stale --per-owner owners -o stale.xlsx") << "either --per-owner or -o";
        QTest::newRow("sql VACUUM") << "read-only";
        QTest::newRow("show project Sandbox") << "Finance/Sandbox";
        QTest::newRow("project create X --permissions open") << "LockedToProject";
        QTest::newRow("--profile none sync") << "no profile";
        // Two spaces, or one at the end, give an empty argument.
        QTest::newRow("offboard  --remove --to admin@larkspur.example") << "empty";
        QTest::newRow("project update Finance --parent ") << "empty";
        QTest::newRow("project update Finance --parent=") << "empty";
        QTest::newRow("show project /Sandbox/None") << "/Sandbox/None";
    }

    void badInputExits2AndNamesTheCause() {
        QFETCH(QString, cause);
        const Rig rig;
        rig.sync({"projects"});
        const Ran ran = Cli(rig).run(QString(QTest::currentDataTag()).split(' '));
        QCOMPARE(ran.exit, 2);
        VERIFY_HOLDS(ran.err, cause);
    }

    void aLeadingSlashStartsAPathAtTheTop() {
        Scene s;
        QString top;
        s.server.edit([&top](Content& content) { top = addProject(content, "Q4"); });
        s.sync({"projects"});
        const Cli cli(s);
        QCOMPARE(cli.run({"project", "delete", "Q4"}).exit, 2);
        QCOMPARE(cli.run({"project", "delete", "/Q4"}).column("id"), QStringList{top});
        const Ran moved = cli.run({"owner", "workbook", "/Team/Q4/Budget", "--to", "Analyst"});
        QCOMPARE(moved.rows().at(0)["gains"].toArray(), QJsonArray());
        QCOMPARE(moved.rows().at(0)["gains_any"].toArray(), QJsonArray{s.analyst});
        QCOMPARE(moved.rows().at(0)["loses_any"].toArray(), QJsonArray{s.leaver});
    }

    void writesOnlyWithYesAndTakesEachArgumentWhole() {
        Rig rig;
        rig.sync({"workbooks"});
        const Cli cli(rig);
        const Record book = rig.all("workbooks").first();
        const QStringList tags{"[a,b]", "[]", "sync", "two words"};
        const QStringList command = QStringList{"tag", "add", "workbook", book.id()} + tags;
        QCOMPARE(cli.run(command).column(field::status), QStringList{"planned"});
        QCOMPARE(rig.requests("^PUT"), QStringList());
        QCOMPARE(cli.run(command + QStringList{"--yes"}).column(field::status), QStringList{"done"});
        QCOMPARE(rig.truth("workbooks", book.id()).tags, book.tags() + tags);
        QCOMPARE(cli.run({"journal"}).column(field::action), QStringList{"tag_add"});
    }

    void serverTextStaysTextInCsvAndOnATerminal() {
        Rig rig;
        rig.sync({"workbooks"});
        rig.change("workbooks", rig.all("workbooks").first().id(), {{"name", "=cmd()\u009b2J"}});
        rig.sync({"workbooks"});
        Cli cli(rig);
        cli.options.last() = "csv";
        VERIFY_HOLDS(cli.run({"search", "cmd()"}).out, ",'=cmd()");
        cli.options.last() = "table";
        VERIFY_HOLDS(cli.run({"search", "cmd()"}).out, "=cmd() 2J");
    }

    void answersLineageQuestions() {
        const Rig rig({.workbooks = 60});
        const Cli cli(rig);
        QCOMPARE(cli.run({"impact", "table", "finance.transactions"}).exit, 3);
        rig.sync();
        QVERIFY(cli.run({"impact", "table", "finance.transactions"}).column(field::kind).contains("workbook"));
        QCOMPARE(cli.run({"impact", "table", "nowhere"}).exit, 2);
        QCOMPARE(cli.run({"impact", "user", "x"}).exit, 2);
        QCOMPARE(cli.run({"upstream", "datasource", "Site Content"}).exit, 3);
        QVERIFY(cli.run({"formulas", "--flagged"}).column(field::name).contains("Profit"));
        QCOMPARE(cli.run({"report", "retire", rig.all("datasources").last().id()}).exit, 0);

        const QString query = rig.folder.filePath("query.graphql");
        writeFile(query, "\xEF\xBB\xBFquery Q($n: Int) {\r\n flowsConnection(first: $n) { totalCount } }");
        VERIFY_HOLDS(cli.run({"graphql", query, "--variables", "{\"n\": 1}"}).out, "\"totalCount\": 3");
        QCOMPARE(cli.run({"graphql", "-"}, "{ broken").exit, 1);
        QCOMPARE(cli.run({"graphql", query + ".missing"}).exit, 2);
    }

    void aKilledSyncResumes() {
        Rig rig({.workbooks = 100});
        const Cli cli(rig);
        rig.server.setMishaps(
            {{.match = "workbooks/.*/connections", .kind = Mishap::Kind::Hang, .after = 60, .times = 100}});
        const auto first = cli.start({"sync"});
        QTRY_VERIFY_WITH_TIMEOUT(rig.all("workbook_connections").size() >= 60, 60'000);
        VERIFY_HOLDS(cli.run({"sync"}).err, "Another Tabwarden window or command is syncing");
        first->kill();
        first->waitForFinished();
        rig.server.setMishaps({});
        rig.requests();
        QCOMPARE(cli.run({"sync"}).exit, 0);
        QVERIFY(rig.requests("/connections").size() <= 43);
        QCOMPARE(rig.differences(), QStringList());
    }

#ifdef Q_OS_LINUX
    void withoutAKeychainAProfileIsSavedWithoutItsSecret() {
        const Rig rig;
        Cli cli(rig);
        const Ran added = cli.run({"profile", "add", "safe", "--read-only"});
        QCOMPARE(added.exit, 3);
        VERIFY_HOLDS(added.err, "TABWARDEN_TOKEN_SECRET");
        QVERIFY(!readFile(rig.folder.filePath("config/profiles.json")).contains(demo::secret));
        const Ran refused = cli.run({"--profile", "safe", "project", "create", "X", "--yes"});
        QCOMPARE(refused.exit, 2);
        VERIFY_HOLDS(refused.err, "read-only");
    }
#endif
};

TABWARDEN_SUITE(CliTest)

} // namespace tw::test

#include "clitest.moc"
