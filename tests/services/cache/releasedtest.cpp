#include "services/access/reports.h"
#include "services/audit/audit.h"
#include "services/engine/journal.h"
#include "services/engine/undo.h"
#include "services/lineage/impact.h"
#include "services/lineage/lookup.h"
#include "services/profiles/profiles.h"
#include "tests/support/rig.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QJsonDocument>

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
};

TABWARDEN_SUITE(ReleasedTest)

} // namespace tw::test

#include "releasedtest.moc"
