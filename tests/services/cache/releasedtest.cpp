#include "services/access/reports.h"
#include "services/audit/audit.h"
#include "services/baselines/baselinestore.h"
#include "services/engine/journal.h"
#include "services/engine/undo.h"
#include "services/exports/sheetfile.h"
#include "services/lineage/impact.h"
#include "services/lineage/lookup.h"
#include "services/profiles/profiles.h"
#include "services/reviews/reports.h"
#include "tests/support/rig.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QJsonDocument>
#include <QStorageInfo>

#include <list>

namespace tw::test {

class ReleasedTest : public QObject {
    Q_OBJECT

private slots:
    void whatAReleaseStoredOpensWhole_data() {
        QTest::addColumn<QString>("version");
        for (const QString& version : QDir(SOURCE_DIR "/tests/released").entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
            QTest::newRow(qPrintable(version)) << version;
        }
    }

    void whatAReleaseStoredOpensWhole() {
        QFETCH(QString, version);
        const QDir stored(SOURCE_DIR "/tests/released/" + version);
        const QTemporaryDir folder;
        for (const char* name : {"site.db", "site.db.record", "profiles.json"}) {
            writeFile(folder.filePath(name), readFile(stored.filePath(name)));
        }
        const Profile profile = Profiles(folder.path(), folder.path(), {}).named("Released");
        QVERIFY(profile.connection.readOnly && profile.connection.tokenName == "demo" &&
                profile.connection.site == "larkspur");

        Cache cache(folder.filePath("site.db"));
        Database& database = cache.database();
        QCOMPARE(cache.openingNotice(), QString());
        const QJsonObject counts = QJsonDocument::fromJson(readFile(stored.filePath("counts.json")))[0].toObject();
        QVERIFY(counts.size() > 20);
        for (const QString& view : counts.keys()) {
            QCOMPARE(selectRecords(database, queryOf(streamNamed(view).kind)).size(), counts[view].toInt());
        }
        const Record book = quickSearch(database, "kept for good", 5).value(0);
        QCOMPARE(book.name(), "Kept for good");
        QVERIFY(!itemAccess(database, book.id(), {"Read"}).incomplete);
        QVERIFY(!impactReport(database, nodesOf(database, book.ref()), Direction::Up).table.rows.isEmpty());
        for (const QString& id : database.texts("SELECT id FROM plans")) {
            const Plan undo = planUndo(database, catalog().types, id);
            QVERIFY2(!undo.steps.isEmpty() && undo.notes.isEmpty(), qPrintable(undo.title));
        }
    }

    void aBaselineThatAReleaseTookCanBeRead() {
        const ViewBaseline baseline = BaselineStore(SOURCE_DIR "/tests/released/0.3.0/site.db").named("Before");
        QCOMPARE(baseline.views.size(), 1);
        QCOMPARE(baseline.views.first().sheets.size(), 3);
        for (const ViewBaseline::Sheet& sheet : baseline.views.first().sheets) {
            QCOMPARE(SheetFile(baseline.folder + '/' + sheet.file, {}).rowCount(), sheet.rows);
        }
    }

    void aReviewThatAReleaseBeganCanBeDecided_data() {
        QTest::addColumn<QString>("version");
        for (const char* version : {"0.2.0", "0.3.0"}) {
            QTest::newRow(version) << version;
        }
    }

    void aReviewThatAReleaseBeganCanBeDecided() {
        QFETCH(QString, version);
        const QTemporaryDir folder;
        for (const QString name : {"site.db", "site.db.record"}) {
            writeFile(folder.filePath(name), readFile(SOURCE_DIR "/tests/released/" + version + '/' + name));
        }
        Cache cache(folder.filePath("site.db"));
        const QStringList grantees = columnOf(granteesReport(cache.database(), "Q1"), "id");
        QVERIFY(!grantees.isEmpty());
        runToEnd(awaited(cache.write([&](Store& store) {
            decide(store, "Q1", decisionsForGrantees(store.database(), "Q1", grantees, {.word = "keep"}),
                   {"The auditor"});
        })));
        QCOMPARE(columnOf(reviewsReport(cache.database()), "undecided"), QStringList{"0"});
    }

    void anUpgradeThatIsKilledAtAnyStepLosesNothing() {
        const QTemporaryDir folder;
        const QString path = copyRelease(folder);
        const QVariant rows = Database(path).value("SELECT count(*) FROM lineage_rows");
        // What a kill would leave on the disk at each step.
        std::list<QTemporaryDir> killed;
        const CacheFiles files(path, [&](qsizetype done, qsizetype total) {
            QVERIFY(done < total);
            const QTemporaryDir& copy = killed.emplace_back();
            for (const QFileInfo& file : QDir(folder.path()).entryInfoList({"*.db", "*.record", "*-wal"})) {
                QVERIFY(QFile::copy(file.filePath(), copy.filePath(file.fileName())));
            }
        });
        QVERIFY(killed.size() > 5);
        for (const QTemporaryDir& copy : killed) {
            Cache cache(copy.filePath("site.db"));
            QCOMPARE(cache.openingNotice(), QString());
            QCOMPARE(cache.database().value("SELECT count(*) FROM lineage_rows"), rows);
            QCOMPARE(cache.database().value("PRAGMA mirror.user_version"), Database(path).value("PRAGMA user_version"));
        }
        const CacheFiles again(path, [](qsizetype, qsizetype) { QFAIL("A current cache needs no upgrade."); });
    }

    void anUpgradeHasCustomSqlReadAgain() {
        const QTemporaryDir folder;
        for (const QString name : {"site.db", "site.db.record"}) {
            writeFile(folder.filePath(name), readFile(SOURCE_DIR "/tests/released/0.2.0/" + name));
        }
        Cache cache(folder.filePath("site.db"));
        QCOMPARE(cache.database().texts("SELECT parent_id FROM fetched WHERE stream = 'lineage_scan'"),
                 QStringList{"scan"});
    }

    void anUpgradeWithNoRoomIsRefused() {
        const QTemporaryDir folder;
        const QString path = copyRelease(folder);
        const qint64 size = QFileInfo(path).size();
        // A sparse file, which takes no room itself.
        if (!QFile::resize(path, QStorageInfo(path).bytesTotal() + (1 << 20))) {
            QSKIP("This file system has no sparse files.");
        }
        VERIFY_HOLDS(errorOf([&] { const CacheFiles files(path); }).message(), "of free disk space");
        QVERIFY(QFile::resize(path, size));
        QCOMPARE(Database(path).value("PRAGMA user_version").toInt(), 4);
    }

private:
    static QString copyRelease(const QTemporaryDir& folder) {
        for (const QString name : {"site.db", "site.db.record"}) {
            writeFile(folder.filePath(name), readFile(SOURCE_DIR "/tests/released/0.1.0/" + name));
        }
        return folder.filePath("site.db");
    }
};

TABWARDEN_SUITE(ReleasedTest)

} // namespace tw::test

#include "releasedtest.moc"
