#include "services/access/model.h"
#include "services/access/rulelists.h"
#include "services/cache/schema.h"
#include "services/operations/tags/tags.h"
#include "tests/support/rig.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QFile>
#include <QLockFile>

namespace tw::test {

class CacheTest : public QObject {
    Q_OBJECT

private slots:
    void everyStreamHasAViewOfItsColumns() {
        Rig rig;
        for (const Stream& each : allStreams()) {
            QCOMPARE(queryResult(rig.database(), "SELECT * FROM " + each.name, 1).table.keys(), each.keys());
        }
    }

    void theManualListsEveryViewAndColumn() {
        const QString manual = QString::fromUtf8(readFile(SOURCE_DIR "/docs/sql.md"));
        for (const Stream& each : allStreams()) {
            const QString line = QString(R"(\| `%1` \| [^|]+ \| `%2` \|)").arg(each.name, each.keys().join(' '));
            QVERIFY2(manual.contains(QRegularExpression(line)), qPrintable(line));
        }
    }

    void theManualsQueriesRun() {
        Rig rig;
        rig.sync();
        const QString manual = QString::fromUtf8(readFile(SOURCE_DIR "/docs/sql.md"));
        int count = 0;
        for (const auto& block : QRegularExpression("```sql\n([^`]+)```").globalMatch(manual)) {
            QVERIFY2(!rig.sql(block.captured(1)).isEmpty(), qPrintable(block.captured(1)));
            ++count;
        }
        QVERIFY(count >= 3);
    }

    void sqlOnlyReads() {
        Rig rig;
        rig.sync({"users"});
        const QString copy = rig.folder.filePath("copy.db");
        for (const QString& query :
             QStringList{"DELETE FROM users", "DELETE FROM users_rows", "PRAGMA user_version = 9",
                         "SELECT 1; DROP TABLE plans", "ATTACH '" + copy + "' AS x", "VACUUM INTO '" + copy + "'",
                         "WITH x AS (SELECT 1) DELETE FROM users_rows", "BEGIN", ""}) {
            COMPARE_ENUM(errorOf([&] { rig.sql(query); }).fault(), Fault::BadInput);
        }
        QVERIFY(!QFile::exists(copy));
        QCOMPARE(rig.sql("SELECT count(*) FROM users, json_each('[1]'); -- all"), QStringList{"31"});
    }

    void anEndlessQueryCanBeStopped() {
        Rig rig;
        std::stop_source stop;
        const auto running = rig.site->cache().read(
            [](Database& database) {
                return queryResult(
                    database, "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n FROM r) SELECT count(*) FROM r", 1);
            },
            stop.get_token());
        stop.request_stop();
        COMPARE_ENUM(errorOf([&] { runToEnd(awaited(running)); }).fault(), Fault::Cancelled);
    }

    void searchIsLiteralAndIgnoresCase() {
        Rig rig;
        rig.sync({"workbooks"});
        const QString id = rig.all("workbooks").first().id();
        rig.change("workbooks", id, {{"name", "Café \"q3-sales\" 100%_日本"}});
        rig.sync({"workbooks"});
        for (const char* text : {"CAFÉ", "É", "\"q3-s", "%_", "日本", "cafe\u0301"}) {
            const QList<Record> found = selectRecords(rig.database(), searchEverything(text));
            QCOMPARE(found.size(), 1);
            QCOMPARE(found[0].id(), id);
        }
        QVERIFY(selectKeys(rig.database(), searchEverything("Caf* OR q3")).isEmpty());
    }

    void resolvesPathsAndNamesTheCandidates() {
        Rig rig;
        rig.sync({"projects"});
        QCOMPARE(rig.named("projects", "finance/production")[field::path], "Finance/Production");
        VERIFY_HOLDS(errorOf([&] { rig.named("projects", "Production"); }).message(), "Sales/Production");
    }

    void aWriteThatIsWaitedForStillWaitsItsTurn() {
        const Rig rig;
        std::atomic<bool> busy = false;
        QFuture<void> slow = rig.site->cache().write([&busy](Store&) {
            busy = true;
            QThread::msleep(200);
            busy = false;
        });
        QTRY_VERIFY(busy || slow.isFinished());
        QVERIFY(!rig.site->cache().write([&busy](Store&) { return busy.load(); }).result());
    }

    void refusesNewerAndForeignFilesUntouched() {
        Rig rig;
        rig.site.reset();
        for (const QString& path : {rig.cachePath(), recordPathOf(rig.cachePath())}) {
            const QVariant version = Database(path).value("PRAGMA user_version");
            Database(path).script("PRAGMA user_version = 999");
            const QByteArray before = readFile(path);
            VERIFY_HOLDS(errorOf([&] { rig.reopen(); }).message(), "newer version");
            QCOMPARE(readFile(path), before);
            Database(path).script("PRAGMA user_version = " + version.toString());
        }
        const QString letter = rig.folder.filePath("letter.txt");
        writeFile(letter, QByteArray("Dear all,\n").repeated(50));
        VERIFY_HOLDS(errorOf([&] { const Cache cache(letter); }).message(), "not a Tabwarden cache");
        QVERIFY(readFile(letter).startsWith("Dear all"));
    }

    void aDamagedMirrorIsRebuiltAndTheRecordKept_data() {
        QTest::addColumn<int>("intactPercent");
        QTest::addColumn<bool>("quick");
        QTest::newRow("from the start") << 0 << false;
        QTest::newRow("further in") << 30 << false;
        QTest::newRow("met by a quick sync") << 30 << true;
    }

    void aDamagedMirrorIsRebuiltAndTheRecordKept() {
        QFETCH(int, intactPercent);
        QFETCH(bool, quick);
        Rig rig;
        rig.sync();
        rig.apply(planAddTags({rig.all("workbooks").first()}, {"kept"}));
        const QStringList history = rig.sql("SELECT * FROM changes") + rig.sql("SELECT * FROM journal");
        rig.site.reset();
        QByteArray bytes = readFile(rig.cachePath());
        std::fill(bytes.begin() + bytes.size() * intactPercent / 100, bytes.end(), 'x');
        writeFile(rig.cachePath(), bytes);

        rig.reopen();
        QCOMPARE(rig.sync({}, quick ? Depth::Quick : Depth::Normal), QStringList());
        QCOMPARE(rig.differences(), QStringList());
        QCOMPARE(rig.sql("SELECT * FROM changes") + rig.sql("SELECT * FROM journal"), history);
        QCOMPARE(QDir(rig.folder.path()).entryList({"*.damaged-*"}).size(), 1);
    }

    void aFullDiskEndsTheSyncAndLosesNothing() {
        Rig rig({.workbooks = 200});
        rig.sync({"users"});
        runToEnd(awaited(
            rig.site->cache().write([](Store& store) { store.database().run("PRAGMA mirror.max_page_count = 1"); })));
        VERIFY_HOLDS(errorOf([&] { rig.sync(); }).message(), "disk is not full");
        rig.reopen();
        QCOMPARE(rig.all("users").size(), 161);
        QCOMPARE(rig.sync(), QStringList());
    }

    void aSecondSyncStandsBackAndSeesTheFirstOnesRows() {
        Rig rig;
        {
            QLockFile other(rig.cachePath() + ".sync-lock");
            QVERIFY(other.lock());
            COMPARE_ENUM(errorOf([&] { rig.sync(); }).fault(), Fault::Busy);
        }
        Cache watcher(rig.cachePath());
        watcher.watchOtherProcesses();
        runToEnd(awaited(watcher.write([](Store&) {})));
        bool changed = false;
        connect(&watcher, &Cache::changed, this, [&changed] { changed = true; });
        rig.sync({"users"});
        QTRY_VERIFY(changed);
    }

    void belongsToOneSiteAndHoldsNoSecret() {
        Rig rig;
        rig.sync();
        Rig other({.workbooks = 5, .seed = 77});
        rig.connection = other.connection;
        rig.reopen();
        VERIFY_HOLDS(errorOf([&] { rig.sync(); }).message(), "belongs to another site");
        QCOMPARE(other.requests("/sites/"), QStringList());
        rig.site.reset();
        const QByteArray stored = readFile(rig.cachePath()) + readFile(recordPathOf(rig.cachePath()));
        for (const char* secret : {demo::secret, demo::cloudManagerToken, "demo-session-"}) {
            QVERIFY(!stored.contains(secret));
        }
    }

    void aReadSeesOneMomentWhateverIsWrittenMeanwhile() {
        Rig rig;
        rig.sync({"users"});
        const ItemRef user = rig.all("users").first().ref();
        const auto [before, after] = rig.database().snapshot([&](Database& database) {
            const qint64 first = rowCount(database, stream(Kind::User));
            runToEnd(awaited(rig.site->cache().write([user](Store& store) { store.remove(user); })));
            return std::pair(first, rowCount(database, stream(Kind::User)));
        });
        QCOMPARE(after, before);
        QCOMPARE(rowCount(rig.database(), stream(Kind::User)), before - 1);
    }

    void keptPeopleAreMadeAgainWhenAnEmptyGroupBecomesKnown() {
        Rig rig;
        rig.sync({"users", "groups"});
        const QString group = rig.sql("SELECT id FROM groups WHERE name != 'All Users'").first();
        const auto isKnown = [&] {
            return runToEnd(awaited(rig.site->cache().read(
                [group](Database& database) { return peopleOf(loadAccessModel(database), group).has_value(); })));
        };
        QVERIFY(!isKnown());
        runToEnd(awaited(rig.site->cache().write(
            [group](Store& store) { store.putChildren(stream(Kind::GroupUser), group, "0", {}, true); })));
        QVERIFY(isKnown());
    }
};

TABWARDEN_SUITE(CacheTest)

} // namespace tw::test

#include "cachetest.moc"
