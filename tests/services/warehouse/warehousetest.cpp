#include "services/questions/warehouse.h"

#include "services/core/embeddedsecrets.h"
#include "services/documents/parts.h"
#include "services/warehouse/comment.h"
#include "services/warehouse/dbt.h"
#include "services/warehouse/exposures.h"
#include "services/warehouse/schemacheck.h"
#include "services/warehouse/tableindex.h"
#include "tests/support/cli.h"
#include "tests/support/mailsink.h"
#include "tests/support/suite.h"

#include <QBuffer>

namespace tw::test {

class WarehouseTest : public QObject {
    Q_OBJECT

private slots:
    void twoBuildsDifferByTheirCatalogsAndAliases() {
        const DbtBuild before{{{"model.p.a", {{"db", "s", "a"}}},
                               {"model.p.b", {{"db", "s", "b"}}},
                               {"model.p.c", {{"db", "s", "c"}}},
                               {"model.p.d", {{"db", "s", "d"}}},
                               {"model.p.e", {{"db", "s", "e"}}}},
                              {{"model.p.a", {{"x", "int"}, {"y", "int"}, {"z", "int"}}},
                               {"model.p.b", {{"x", "int"}}},
                               {"model.p.e", {{"x", "int"}}}}};
        const DbtBuild after{
            {{"model.p.a", {{"ci", "pr", "a"}}},
             {"model.p.b.v1", {{"ci", "pr", "b"}}},
             {"model.p.c", {{"ci", "pr", "c2"}}},
             {"model.p.e", {{"ci", "pr", "e"}}},
             {"source.p.raw.d", {{"raw", "s", "d"}}}},
            {{"model.p.a", {{"x", "INT"}, {"y", "text"}, {"new", "int"}}}, {"model.p.b.v1", {{"x", "int"}}}}};
        const WarehouseChanges found = changesBetween(before, after);
        QCOMPARE(found.changes, (QList<WarehouseChange>{{"retype", {"db", "s", "a"}, "y"},
                                                        {"drop", {"db", "s", "a"}, "z"},
                                                        {"rename", {"db", "s", "c"}},
                                                        {"drop", {"db", "s", "d"}}}));
        QCOMPARE(found.unbuilt, QStringList{"model.p.e"});

        DbtBuild edited = after;
        edited.manifest["model.p.a"].checksum = "edited";
        edited.hasOldCatalog = true;
        QCOMPARE(changesBetween(before, edited).unbuilt, (QStringList{"model.p.a", "model.p.e"}));
    }

    void aFileThatLacksWhatIsNeededIsRefusedByItsVersion() {
        const QByteArray future =
            R"({"metadata": {"dbt_schema_version": "manifest/v99.json"}, "nodes": {"a": {"sort": "model"}}})";
        VERIFY_HOLDS(errorOf([&] { parseManifest(future, "m.json"); }).message(), "v99");
        VERIFY_HOLDS(
            errorOf([&] { parseCatalog(resourceText(":/dbt/before/manifest.json").toUtf8(), "c.json"); }).message(),
            "not a dbt catalog");
        VERIFY_HOLDS(errorOf([&] { parseManifest(future.left(40), "m.json"); }).message(), "cut short");
    }

    void aCheckNeverPassesForWantOfAMatch() {
        Rig rig({.workbooks = 60, .listLag = {}});
        rig.sync();
        const auto check = [&rig](const QList<WarehouseChange>& changes) {
            return schemaCheckReport(rig.database(), {changes});
        };
        const WarehouseChange harmless{"drop", {"WAREHOUSE", "finance", "never_read"}};
        QVERIFY(!check({harmless}).incomplete);
        VERIFY_HOLDS(check({harmless}).summary, "would break nothing");
        VERIFY_HOLDS(check({harmless, {"drop", {"wharehouse", "finance", "transactions"}}}).caveat,
                     "but has warehouse.finance.transactions");
        for (const WarehouseChange& odd :
             QList<WarehouseChange>{{"drop", {"warehouse", "fin", "transactions"}},
                                    {"drop", {"warehouse", "transactions"}},
                                    {"drop", {"warehouse", "finance"}},
                                    {"drop", {"warehouse", "finance", "*"}},
                                    {"drop", {"warehouse", "finance", "transactions"}, "N/A"},
                                    {"drop", {"warehouse", "finance", "transactions"}, "cost, amount"}}) {
            QVERIFY2(check({harmless, odd}).incomplete, qPrintable(odd.table.join('.') + ' ' + odd.column));
        }
        const QString list = rig.folder.filePath("changes.csv");
        writeFile(list, "database,schema,table,change,column\nwarehouse,finance,transactions,drop,cost\n");
        QCOMPARE(Cli(rig).run({"schema", "check", "--changes", list, "--limit", "0"}).exit, 4);
        VERIFY_HOLDS(check({{"drop", {"transactions"}, "cost"}}).caveat, "fit several tables");
        QCOMPARE(columnOf(check({{"drop", {"transactions"}, "cost"}}), "id", {{"certainty", "used"}}), QStringList());

        const QString written =
            rig.sql("SELECT t.path FROM lineage f JOIN lineage_edges e ON e.from_id = f.id JOIN lineage t ON t.id = "
                    "e.to_id WHERE t.kind = 'table' AND f.kind IN ('flow', 'flow_step')")
                .value(0);
        const Report ofWritten = check({{"drop", written.split('.')}});
        VERIFY_HOLDS(ofWritten.caveat, "These flows write to “" + written);
        QVERIFY(ofWritten.incomplete);

        // A table that only custom SQL names, and that Tableau did not find there.
        rig.database().run(
            "UPDATE lineage_rows SET text = 'EXEC (''SELECT * FROM finance.never_read'')' WHERE kind = 'custom_sql'");
        QVERIFY(check({harmless}).incomplete);
        QVERIFY(!columnOf(check({harmless}), "id", {{"certainty", "possible"}}).isEmpty());
    }

    void ownersAreToldOnceOfEachSetOfChanges() {
        NEEDS_POSIX();
        const Rig rig({.workbooks = 60, .listLag = {}});
        rig.sync();
        const MailSink sink;
        Cli cli(rig);
        sink.addTo(cli.environment);
        const QString list = rig.folder.filePath("changes.csv");
        const auto mailsAfter = [&](const QByteArray& change) {
            writeFile(list, "database,schema,table,column,change\nwarehouse,finance,transactions,cost," + change);
            cli.run({"schema", "tell", "--changes", list, "--send", "--yes"});
            return sink.mail().size();
        };
        const qsizetype owners = mailsAfter("drop");
        QVERIFY(owners > 0);
        QCOMPARE(mailsAfter("drop"), owners);
        QCOMPARE(mailsAfter("rename"), 2 * owners);
    }

    void aTableWhoseHostIsUnknownFitsAnyHost() {
        const Rig rig({.workbooks = 20, .listLag = {}});
        rig.sync();
        const TableName name{"WAREHOUSE@elsewhere.example", "FINANCE", "TRANSACTIONS"};
        QVERIFY(TableIndex(rig.database()).find(name).nodes.isEmpty());
        rig.database().run("UPDATE lineage_rows SET host = NULL");
        QVERIFY(!TableIndex(rig.database()).find(name).nodes.isEmpty());
    }

    void namesStayTextInTheCommentAndInExposures() {
        Rig rig({.workbooks = 60, .listLag = {}});
        rig.server.edit([](Content& content) {
            for (Item& book : content["workbooks"].edit()) {
                book.fields["name"] = "@ann `x` {{ env }}";
            }
        });
        rig.sync();
        const Report check = schemaCheckReport(
            rig.database(),
            changesAskedFor(Inputs().set(input::dbtBefore, ":/dbt/before").set(input::dbtAfter, ":/dbt/after")));
        const QString comment = pullRequestComment(check);
        VERIFY_HOLDS(comment, "**The column `COST` of `WAREHOUSE.FINANCE.TRANSACTIONS` is dropped**");
        VERIFY_HOLDS(comment, "- Workbook `` @ann `x` {{ env }} ``");
        VERIFY_HOLDS(pullRequestComment({.summary = "a_b @c"}), QString(R"(a\_b @)") + QChar(0x200b) + 'c');
        const QString path = rig.folder.filePath("exposures.yml");
        saveExposures(rig.database(), readManifest(":/dbt/before", {}), rig.connection, path);
        VERIFY_HOLDS(QString::fromUtf8(readFile(path)), "@ann `x` {{ '{' }}{{ '{' }} env }}");
        VERIFY_HOLDS(QString::fromUtf8(readFile(path)), "ref('transactions')");
        saveExposures(rig.database(), readManifest(":/dbt/before", {}), rig.connection, path);
        writeFile(path, "version: 2\nmodels:\n  - name: orders\n");
        VERIFY_HOLDS(errorOf([&] {
                         saveExposures(rig.database(), readManifest(":/dbt/before", {}), rig.connection, path);
                     }).message(),
                     "would be lost");
    }

    void aWorkbookWaitsForItsSourceAndIsHeldBackIfThatFails() {
        Rig rig({.workbooks = 60, .listLag = {}, .jobTime = Milliseconds(200)});
        QString failing;
        rig.server.edit([&failing](Content& content) {
            for (const char* path : {"workbooks", "datasources"}) {
                for (Item& item : content[path].edit()) {
                    item.fields["hasExtracts"] = "true";
                    item.notes.clear();
                }
            }
            const QList<Item>& books = content["workbooks"].items();
            failing = std::ranges::find_if(books, [](const Item& book) { return !book.reads.isEmpty(); })->reads;
            content["datasources"].find(failing)->notes = "Login failed";
        });
        rig.sync();
        const QString table = rig.sql("SELECT t.path FROM lineage d JOIN lineage_edges e ON e.to_id = d.id JOIN "
                                      "lineage t ON t.id = e.from_id WHERE t.kind = 'table' AND d.luid = '" +
                                      failing + '\'')
                                  .value(0);
        const Ran ran = Cli(rig).run({"refresh", "table", table, "--yes"});
        QCOMPARE(ran.exit, 3);
        const QStringList sent = rig.requests("^POST .*/refresh");
        const QStringList held = ran.column("detail").filter("did not succeed");
        QVERIFY(!held.isEmpty());
        QCOMPARE(sent.size(), ran.rows().size() - held.size());
        for (const QString& request : sent.filter("/workbooks/")) {
            QVERIFY(rig.truth("workbooks", request.section('/', -2, -2)).reads != failing);
        }
    }

    void aFlowsInputsAndOutputsAreReadAndNoPassword() {
        QByteArray json =
            R"({"connections": {"c": {"connectionAttributes": {"class": "postgres", "dbname": "db", "password": "hunter2"}}},
"nodes": {"1": {"baseType": "input", "name": "In", "connectionId": "c", "relation": {"type": "table", "table": "[s].[t]"}},
"2": {"baseType": "input", "name": "Novel"}, "3": {"baseType": "transform", "name": "Clean"},
"4": {"baseType": "output", "connectionId": "c", "attributes": {"schema": "gold", "tablename": "[T 2]"}}}})";
        QBuffer buffer(&json);
        buffer.open(QIODevice::ReadOnly);
        const QString stored = parseDocument(buffer).toJson();
        QVERIFY(!stored.contains("hunter2"));
        const Document flow = Document::fromJson(stored);
        QCOMPARE(columnOf({documentPart("tables").rows(flow)}, "kind"), (QStringList{"table", "other"}));
        QCOMPARE(columnOf({documentPart("outputs").rows(flow)}, "table"), QStringList{"db.gold.T 2"});
        QCOMPARE(summaryOf(flow), "A flow with 2 inputs and 1 output.");
    }

    void secretsInSqlAndAddressesAreHidden() {
        for (const QString text : {"CREATE USER u PASSWORD = 'hunter2'", "alter user u identified by hunter2;",
                                   "CREDENTIALS=(AWS_SECRET_KEY='hunter2')", "dblink('host=h password=hunter2 user=u')",
                                   "OPENROWSET('x', 'Server=s;Pwd=hunter2;')", "sftp://ann:hunter2@files.example/x.csv",
                                   "ann:hunter2@db.example", "https://x.example/a?password=hunter2&b=1",
                                   "https://x.example/a?sv=1&sig=hunter2", "ALTER ROLE r WITH PASSWORD 'hunter2'"}) {
            QVERIFY2(!withoutEmbeddedSecrets(text).contains("hunter2"), qPrintable(text));
        }
        for (const QString text :
             {"SELECT password, u.pwd FROM users u JOIN old o ON u.password=o.password",
              "https://x.example:8443/a@b.csv", "C:/data/a.csv", "WHERE mail = 'ann@x.example' AND at > '10:00'"}) {
            QCOMPARE(withoutEmbeddedSecrets(text), text);
        }
    }

    void withoutTheMetadataApiAColumnIsFollowedThroughAFlowsFile() {
        Rig rig({.workbooks = 60, .listLag = {}});
        rig.sync({"users", "projects", "workbooks", "views", "datasources", "flows", "pulse_metrics", "files"});
        const QString table = rig.sql("SELECT t.path FROM lineage f JOIN lineage_edges e ON e.to_id = f.id JOIN "
                                      "lineage t ON t.id = e.from_id WHERE t.kind = 'table' AND f.kind = 'flow'")
                                  .value(0);
        QCOMPARE(
            columnOf(schemaCheckReport(rig.database(), {{{"drop", table.split('.')}}}), "breaks", {{"kind", "flow"}}),
            QStringList{"true"});
        QCOMPARE(columnOf(schemaCheckReport(rig.database(), {{{"drop", table.split('.'), "read_by_nothing_else"}}}),
                          "certainty", {{"kind", "flow"}}),
                 QStringList{"possible"});
    }
};

TABWARDEN_SUITE(WarehouseTest)

} // namespace tw::test

#include "warehousetest.moc"
