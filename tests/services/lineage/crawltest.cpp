#include "services/lineage/impact.h"
#include "services/lineage/lineagestore.h"
#include "services/lineage/lookup.h"
#include "tests/support/rig.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace tw::test {
namespace {

QStringList dump(const Rig& rig) {
    return rig.sql("SELECT id, kind, path, text FROM lineage ORDER BY 1") +
           rig.sql("SELECT s.id, t.id, e.kind FROM lineage_links e JOIN lineage_rows s ON s.n = e.source JOIN "
                   "lineage_rows t ON t.n = e.target ORDER BY 1, 2, 3");
}

Mishap metadataError(const QString& match, const QString& code, const QString& message, int times = 1) {
    const QJsonObject error{{"message", message},
                            {"extensions", code.isEmpty() ? QJsonValue() : QJsonObject{{"code", code}}}};
    return {.match = match, .answer = demo::jsonAnswer({{"errors", QJsonArray{QJsonValue(), error}}}), .times = times};
}

} // namespace

class CrawlTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        const Rig rig;
        QCOMPARE(rig.sync({"lineage"}), QStringList());
        m_whole = dump(rig);
        QVERIFY(m_whole.size() > 500);
    }

    void aSecretInCustomSqlIsNotStoredEvenWhileItIsStaged() {
        const Rig rig;
        const QJsonObject query{{"__typename", "CustomSQLTable"}, {"id", "q"}, {"query", "dblink('password=hunter2')"}};
        for (const bool isStaged : {true, false}) {
            rig.site->cache()
                .write([&](Store& store) { LineageStore(store, 1).put(QJsonArray{query}, isStaged); })
                .waitForFinished();
            VERIFY_HOLDS(rig.database().value("SELECT coalesce(staged, text) FROM lineage_rows").toString(),
                         "password=***");
        }
    }

    void aCutPageIsNeverKept_data() {
        QTest::addColumn<int>("nodeLimit");
        QTest::newRow("smaller pages") << 60;
        QTest::newRow("nested lists by themselves") << 6;
    }

    void aCutPageIsNeverKept() {
        QFETCH(int, nodeLimit);
        Rig rig;
        rig.server.edit([&](Content& content) { content.metadata.nodeLimit = nodeLimit; });
        QCOMPARE(rig.sync({"lineage"}), QStringList());
        QCOMPARE(dump(rig), m_whole);
    }

    void passingErrorsLoseNothing() {
        Rig rig;
        Mishap throttled = metadataError("Sheets", "RATE_EXCEEDED", "Slow down");
        throttled.answer.status = 400;
        rig.server.setMishaps(
            {metadataError("Fields", "", "Execution canceled because timeout of 30000 millis was reached"),
             metadataError("Tables", "TIME_LIMIT_EXCEEDED", "Partial"),
             metadataError("Embedded", "", "Unexpected error occurred"),
             throttled,
             gatewayPage("Columns", 504, 3),
             {.match = "Workbooks", .kind = Mishap::Kind::Expire}});
        QCOMPARE(rig.sync({"lineage"}), QStringList());
        QCOMPARE(dump(rig), m_whole);
        QCOMPARE(rig.site->session().metadataGate().width(), 1);
    }

    void anOlderServerIsAskedForLess() {
        Rig rig;
        rig.server.edit([](Content& content) {
            content.metadata.lacking =
                QStringList{"sheetFieldInstances", "remoteColumn", "description", "virtualConnectionsConnection"};
        });
        QCOMPARE(rig.sync({"lineage"}), QStringList());
        QCOMPARE(dump(rig), m_whole);
        rig.server.edit([](Content& content) { content.metadata.lacking = QStringList{"formula"}; });
        QCOMPARE(rig.sync({"lineage"}, Depth::Full), QStringList{"lineage: failed"});
        VERIFY_HOLDS(statusOf(rig.database(), stream(Kind::LineageNode)).detail, "'formula'");
    }

    void saysWhyThereIsNoLineage_data() {
        QTest::addColumn<QString>("expected");
        QTest::newRow("FEATURE_DISABLED") << "unavailable The Metadata API is off, so";
        QTest::newRow("SITE_DISABLED") << "unavailable The Metadata API is off for this site";
        QTest::newRow("ACCESS_DENIED") << "failed .*site administrator";
        QTest::newRow("FILTER_REQUIRED") << "failed .*site administrator";
        QTest::newRow("INVALID_ARGUMENT") << "failed .*INVALID_ARGUMENT";
    }

    void saysWhyThereIsNoLineage() {
        QFETCH(QString, expected);
        Rig rig;
        rig.server.setMishaps({metadataError("graphql", QTest::currentDataTag(), "No", 100)});
        rig.sync();
        const StreamStatus status = statusOf(rig.database(), stream(Kind::LineageNode));
        VERIFY_HOLDS(stateName(status.state) + ' ' + status.detail, QRegularExpression(expected));
        QVERIFY(rig.requests("graphql.(?!Warnings)").size() <= 2);
        QCOMPARE(rig.differences(), QStringList());
        QVERIFY(lineageReport(rig.database(), false).incomplete);
    }

    void anIncompleteScanLeavesTheCompleteOne() {
        Rig rig;
        rig.sync({"lineage"});
        for (const Record& source : rig.all("datasources")) {
            rig.change("datasources", source.id(), {{"name", source.name() + " II"}});
        }
        rig.server.edit([](Content& content) { content.metadata.backfilling = true; });
        QCOMPARE(rig.sync({"lineage"}, Depth::Full), QStringList{"lineage: partial"});
        QCOMPARE(dump(rig), m_whole);
        VERIFY_HOLDS(lineageReport(rig.database(), false).caveat, "from the last complete one");

        rig.server.edit([](Content& content) { content.metadata.backfilling = false; });
        QCOMPARE(rig.sync({"lineage"}), QStringList());
        QCOMPARE(rig.sql("SELECT count(*) FROM lineage WHERE kind = 'datasource' AND name LIKE '% II'"),
                 QStringList{"7"});
        QCOMPARE(lineageReport(rig.database(), true).caveat, "");
    }

    void aFailedScanGoesOnFromItsCursor() {
        Rig rig;
        rig.server.setMishaps({refusing("graphql\\?Dashboards", 403004)});
        QCOMPARE(rig.sync({"lineage"}), QStringList{"lineage: failed"});
        rig.server.setMishaps({});
        rig.requests();
        QCOMPARE(rig.sync({"lineage"}), QStringList());
        QCOMPARE(rig.requests("graphql\\?(Fields|Tables)"), QStringList());
        QCOMPARE(dump(rig), m_whole);
    }

    void aLaterSyncFetchesWhatChangedAndEndsUpTheSame() {
        Rig rig({.workbooks = 60});
        rig.sync();
        rig.requests();
        rig.sync();
        QCOMPARE(rig.requests("graphql.(?!Warnings|Certifications|OtherLabels)"), QStringList());

        const QList<Record> books = rig.all("workbooks");
        rig.server.edit([&](Content& content) {
            content["workbooks"].find(books[0].id())->reads = content["datasources"].items().last().id();
            content.remove("workbooks", {books[1].id()});
            Item added = content["datasources"].items().last();
            added.fields.insert({{"id", "new-source"}, {"name", "New Mart"}});
            content["datasources"].add(added);
        });
        rig.change("workbooks", books[0].id(), {});
        rig.change("flows", rig.all("flows").first().id(), {{"name", "Renamed"}});
        QCOMPARE(rig.sync(), QStringList());
        QCOMPARE(rig.sql("SELECT count(*) FROM lineage_rows WHERE kind = 'workbook' AND scan = (SELECT max(scan) FROM "
                         "lineage_rows)"),
                 QStringList{"1"});
        const QStringList caughtUp = dump(rig);
        rig.sync({"lineage"}, Depth::Full);
        QCOMPARE(caughtUp, dump(rig));
    }

    void aSearchFindsEveryFieldThatSharesAName() {
        Rig rig({.workbooks = 30});
        rig.sync();
        const QString name = rig.sql("SELECT name FROM lineage WHERE kind = 'field' AND text IS NULL GROUP BY 1 "
                                     "ORDER BY count(*) DESC")
                                 .first();
        const auto found = [&](const QString& text) {
            return selectKeys(rig.database(), {.streams = streams({Kind::LineageNode}), .search = text}).size();
        };
        for (const QString& text : {name, name.sliced(1), name.first(2)}) {
            const QVariant holding = rig.database().value(
                "SELECT count(*) FROM lineage_rows WHERE folded_name NOT NULL AND instr(fold(name || char(10) || "
                "coalesce(description, '') || char(10) || coalesce(text, '') || char(10) || coalesce(host, '')), "
                "fold(?))",
                {text});
            QVERIFY(holding.toInt() > 5);
            QCOMPARE(found(text), holding.toInt());
        }
        rig.server.edit([&](Content& content) {
            for (const char* list : {"workbooks", "datasources", "flows"}) {
                content.remove(list, idsOf(rig.all(list)));
            }
        });
        rig.sync({}, Depth::Full);
        QCOMPARE(rig.sql("SELECT count(*) FROM lineage WHERE kind = 'field'"), QStringList{"0"});
        QCOMPARE(rig.sql("SELECT count(*) FROM lineage_names"), QStringList{"0"});
    }

    void aLightCrawlStillKnowsWhatATableReaches() {
        Rig rig({.workbooks = 60});
        const auto workbooks = [&] {
            QStringList ids =
                columnOf(impactReport(rig.database(), findNodes(rig.database(), "table", "finance.transactions"),
                                      Direction::Down),
                         "id", {{"kind", "workbook"}});
            ids.sort();
            return ids;
        };
        runToEnd(syncSite(rig.site.get(), {.only = streams({Kind::LineageNode}), .lineage = {true, true}}, {}));
        QCOMPARE(rig.requests("graphql\\?(Fields|Columns)"), QStringList());
        QVERIFY(lineageReport(rig.database(), true).incomplete && !lineageReport(rig.database(), false).incomplete);
        const QStringList light = workbooks();
        rig.sync({"lineage"});
        QVERIFY(!light.isEmpty() && !lineageReport(rig.database(), true).incomplete);
        QCOMPARE(light, workbooks());
    }

private:
    QStringList m_whole;
};

TABWARDEN_SUITE(CrawlTest)

} // namespace tw::test

#include "crawltest.moc"
