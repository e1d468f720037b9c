#include "services/audit/audit.h"
#include "services/cache/owndownloads.h"
#include "services/core/text.h"
#include "services/lineage/impact.h"
#include "services/lineage/lineagestore.h"
#include "services/lineage/lookup.h"
#include "tests/support/colleague.h"
#include "tests/support/suite.h"

namespace tw::test {
namespace {

const QStringList fileStreams{"projects", "users", "workbooks", "views", "datasources", "files"};

QStringList workbooksBelow(Rig& rig, const QString& kind, const QString& name, const QString& certainty = "used") {
    const Report report = impactReport(rig.database(), findNodes(rig.database(), kind, name), Direction::Down);
    QStringList ids = columnOf(report, "id", {{"kind", "workbook"}, {"certainty", certainty}});
    ids.sort();
    return ids;
}

void giveFile(Rig& rig, const QString& id, const QByteArray& bytes) {
    rig.server.edit([&](Content& content) {
        Item& book = *content["workbooks"].find(id);
        book.revisions << bytes;
        book.fields["updatedAt"] = isoTime(parseTime(book["updatedAt"]).addSecs(1));
        book.fields["hasExtracts"] = "true";
    });
}

QByteArray sampleWorkbook() {
    return readFile(SOURCE_DIR "/tests/fuzz/seeds/workbook-whole.txt");
}

} // namespace

class FileSyncTest : public QObject {
    Q_OBJECT

private slots:
    void filesAreReadOnlyWhenAskedForAndOnlyOnce() {
        Rig rig;
        QCOMPARE(rig.sync(), QStringList());
        QCOMPARE(rig.requests("/content\\?").size(), 0);
        QVERIFY(!auditReport(runAudits(rig.database(), {})).caveat.contains("files"));
        VERIFY_HOLDS(runAudits(rig.database(), {}, {"local-files"}).first().caveat, "have not been read");

        rig.connection.readsFiles = true;
        rig.reopen();
        QCOMPARE(rig.sync(), QStringList());
        QCOMPARE(rig.requests("/content\\?includeExtract=false").size(),
                 rig.all("workbooks").size() + rig.all("datasources").size() + rig.all("flows").size());
        const Record book = rig.all("workbooks").first();
        giveFile(rig, book.id(), sampleWorkbook());
        rig.sync();
        QCOMPARE(rig.requests("/content\\?").size(), 1);
        QCOMPARE(idsOf(selectRecords(rig.database(), searchEverything("set a = 1"))), QStringList{book.id()});

        rig.server.edit([&](Content& content) { content.remove("workbooks", {book.id()}); });
        rig.sync();
        QCOMPARE(rig.database().value("SELECT count(*) FROM search WHERE text LIKE '%set a = 1%'").toInt(), 0);
    }

    void aDatabaseGetsTheSameHostWhicheverFileIsReadFirst_data() {
        QTest::addColumn<QStringList>("given");
        QTest::addColumn<QString>("expected");
        QTest::newRow("the files agree") << QStringList{"", "a.example", "a.example"} << "a.example|3";
        QTest::newRow("they disagree") << QStringList{"a.example", "a.example", "b.example"} << "unknown|3";
    }

    void aDatabaseGetsTheSameHostWhicheverFileIsReadFirst() {
        QFETCH(QStringList, given);
        QFETCH(QString, expected);
        QStringList hosts = given;
        const Rig rig;
        int round = 0;
        for (bool more = true; more; more = std::ranges::next_permutation(hosts).found) {
            const QString id = "file:/" + QString::number(++round);
            runToEnd(awaited(rig.site->cache().write([&](Store& store) {
                for (const QString& host : std::as_const(hosts)) {
                    const LineageNode node{.id = id,
                                           .kind = "database",
                                           .name = "crm",
                                           .connectionType = host.isEmpty() ? "" : "postgres",
                                           .host = host};
                    LineageStore(store, 1).put({node});
                }
            })));
        }
        QCOMPARE(rig.sql("SELECT coalesce(host, 'unknown'), count(*) FROM lineage GROUP BY 1"), QStringList{expected});
        QCOMPARE(selectKeys(rig.database(), searchEverything("a.example")).size(), given.contains("b.example") ? 0 : 3);
    }

    void lineageFromFilesAgreesWithTheMetadataApiAndGivesWayToIt() {
        Rig withApi({.workbooks = 40});
        withApi.sync();
        Rig rig({.workbooks = 40});
        rig.server.setMishaps({refusing("graphql", 403157)});
        rig.sync(fileStreams + QStringList{"flows", "lineage"});
        QVERIFY(!lineageReport(rig.database(), true).incomplete);
        // No flow reads these tables.
        const QStringList columns = withApi.sql("SELECT path FROM lineage WHERE path LIKE '%.targets.%'");
        qsizetype found = 0;
        for (const QString& each : columns) {
            QCOMPARE(workbooksBelow(rig, "column", each), workbooksBelow(withApi, "column", each));
            found += workbooksBelow(rig, "column", each).size();
        }
        QVERIFY(found > 3);
        QCOMPARE(rig.sql("SELECT DISTINCT origin FROM lineage"), QStringList{"files"});
        QVERIFY(runAudits(rig.database(), {}, {"orphaned-sources"}).first().findings.isEmpty());

        rig.change("workbooks", rig.all("workbooks").first().id(), {{"description", "newer"}});
        rig.sync({"workbooks"});
        VERIFY_HOLDS(lineageReport(rig.database(), true).caveat, "1 item");

        rig.server.setMishaps({});
        rig.sync();
        QCOMPARE(
            rig.sql("SELECT count(*) FROM lineage WHERE kind IN ('table', 'column', 'field') AND origin = 'files'"),
            QStringList{"0"});
        QCOMPARE(workbooksBelow(rig, "column", columns[0]), workbooksBelow(withApi, "column", columns[0]));
    }

    void keysFiltersAndCustomSqlAreInLineageAndAudits() {
        Rig rig;
        rig.sync({"projects", "workbooks"});
        const QString id = rig.all("workbooks").first().id();
        giveFile(rig, id, sampleWorkbook().replace("dbname='shop'", "dbname='shop' filename='C:/a.csv'"));
        rig.sync(fileStreams);
        for (const char* column : {"amount", "region", "customer_id"}) {
            QCOMPARE(workbooksBelow(rig, "column", QString("shop.sales.orders.") + column), QStringList{id});
        }
        QCOMPARE(workbooksBelow(rig, "column", "orders.note"), QStringList());
        QCOMPARE(workbooksBelow(rig, "table", "shop.crm.customers", "possible"), QStringList{id});
        const auto evidence = [&](const QString& rule) {
            return columnOf(auditReport(runAudits(rig.database(), {}, {rule})), "evidence", {{"id", id}}).join(' ');
        };
        VERIFY_HOLDS(evidence("idle-user-filters"), "user filter Idle is not used");
        VERIFY_HOLDS(evidence("local-files"), "C:/a.csv");
        QCOMPARE(evidence("unused-fields"), QString());

        QByteArray columns;
        for (int index = 0; index < 12; ++index) {
            columns += "<column name='[Spare " + QByteArray::number(index) + "]'/>";
        }
        giveFile(rig, id, sampleWorkbook().replace("<folder name", columns + "<folder name"));
        rig.sync(fileStreams);
        VERIFY_HOLDS(evidence("unused-fields"), "13 of the 16 fields");
        QCOMPARE(evidence("local-files"), QString());
    }

    void aFileThatCannotBeReadLeavesTheStreamPartial() {
        Rig rig;
        rig.sync({"projects", "workbooks"});
        giveFile(rig, rig.all("workbooks").first().id(), "<workbook><datasources>");
        QCOMPARE(rig.sync(fileStreams), QStringList{"files: partial"});
        QVERIFY(lineageReport(rig.database(), false).incomplete);
        QCOMPARE(runAudits(rig.database(), {}, {"local-files"}).first().unknown.size(), 1);
    }

    void ourDownloadsDoNotMakeAWorkbookLookUsed() {
        Rig rig;
        rig.sync();
        const Record before =
            selectRecords(rig.database(),
                          queryOf(Kind::Usage, {{{field::itemKind}, Filter::Test::Equals, "workbook"},
                                                {{field::lastAccessedAt},
                                                 Filter::Test::Before,
                                                 isoTime(QDateTime::currentDateTimeUtc().addDays(-95))}}))
                .first();
        rig.database().run("UPDATE usage_rows SET hits_total = 7 WHERE id = ?", {before.id()});
        rig.sync({"files"});
        Record dated = before;
        dated.set(field::lastAccessedAt, isoNow());
        QCOMPARE(withoutOwnDownloads(rig.database(), dated)[field::lastAccessedAt], before[field::lastAccessedAt]);
        Record later = before;
        later.set(field::lastAccessedAt, isoTime(QDateTime::currentDateTimeUtc().addSecs(3600)));
        QCOMPARE(withoutOwnDownloads(rig.database(), later).values(), later.values());

        const auto recentHits = [&](qint64 added) {
            Record counted(stream(Kind::Usage));
            counted.set(field::id, before.id());
            counted.set(field::hitsTotal, 7 + added);
            counted.set(QString("hits_14_days"), added);
            return withoutOwnDownloads(rig.database(), counted).value(QString("hits_14_days")).toInt();
        };
        QCOMPARE(recentHits(1), 0);
        QCOMPARE(recentHits(2), 2);
        // One hit that the views count too is somebody's visit, on a server that does not count downloads.
        rig.database().run("UPDATE views_rows SET total_view_count = total_view_count + 1 WHERE workbook_id = ?",
                           {before.id()});
        QCOMPARE(recentHits(1), 1);
        QCOMPARE(withoutOwnDownloads(rig.database(), dated).values(), dated.values());
    }

    void bigQueryInitialSqlAndAnIncrementalKeyAreInLineage() {
        Rig rig;
        rig.sync({"projects", "workbooks"});
        const QString id = rig.all("workbooks").first().id();
        giveFile(
            rig, id,
            sampleWorkbook()
                .replace("class='postgres'", "class='bigquery' CATALOG='acme'")
                .replace("dbname='shop'", "")
                .replace("[sales].[orders]", "[acme.sales].[orders]")
                .replace("SET a = 1", "CREATE TEMP TABLE t AS SELECT * FROM hr.pay, hr.people")
                .replace(
                    "<folder name",
                    "<extract><connection><refresh increment-key='[Note [a]]]'/></connection></extract><folder name"));
        rig.sync(fileStreams);
        QCOMPARE(workbooksBelow(rig, "column", "acme.sales.orders.note"), QStringList{id});
        QCOMPARE(workbooksBelow(rig, "table", "acme.hr.people", "possible"), QStringList{id});
    }
};

TABWARDEN_SUITE(FileSyncTest)

} // namespace tw::test

#include "filesynctest.moc"
