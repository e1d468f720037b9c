#include "services/documents/difference.h"
#include "services/documents/fit.h"
#include "services/documents/parts.h"
#include "services/documents/references.h"
#include "services/documents/rewrite.h"
#include "services/formats/ziparchive.h"
#include "services/lineage/sqlnames.h"
#include "tests/support/package.h"
#include "tests/support/property.h"
#include "tests/support/rig.h"
#include "tests/support/suite.h"

namespace tw::test {

class DocumentTest : public QObject {
    Q_OBJECT

private:
    Document parsed(const QByteArray& bytes) const {
        writeFile(m_folder.filePath("a.twb"), bytes);
        return readDocument(m_folder.filePath("a.twb"));
    }

    static QStringList rows(const Document& document, const QString& part, const QStringList& keys) {
        const Table table = documentPart(part).rows(document);
        QStringList lines;
        for (const QVariantList& row : table.rows) {
            QStringList cells;
            for (const QString& key : keys) {
                cells << row[table.columns.indexOf(key)].toString();
            }
            lines << cells.join('|');
        }
        return lines;
    }

    QTemporaryDir m_folder;
    const QByteArray m_sample = readFile(SOURCE_DIR "/tests/fuzz/seeds/workbook-whole.txt");

private slots:
    void eachPartIsRead() {
        const Document document = parsed(m_sample);
        QCOMPARE(rows(document, "sources", {"source", "name", "published"}),
                 QStringList({"db|Orders|false", "pub|Targets|true"}));
        QCOMPARE(rows(document, "connections", {"class", "server", "port", "database", "initial_sql"}).first(),
                 "postgres|DB.example|5432|shop|SET a = 1");
        QCOMPARE(rows(document, "tables", {"table", "sql"}),
                 QStringList(
                     {"[sales].[orders]|", "Recent|SELECT id FROM crm.customers WHERE age <= <[Parameters].[Top]>"}));
        QCOMPARE(rows(document, "fields", {"caption", "used"}),
                 QStringList({"Customer|true", "Amount|true", "Region|true", "Note [a]|false", "Double|true",
                              "Mine|true", "Idle|false", "Goal|true"}));
        QCOMPARE(rows(document, "parameters", {"caption", "value"}), QStringList({"How many|5"}));
        QCOMPARE(rows(document, "sheets", {"name", "kind", "hidden"}),
                 QStringList({"Sales|worksheet|true", "Board|dashboard|false"}));
        QCOMPARE(rows(document, "user_filters", {"name", "applied"}), QStringList({"Mine|source", "Idle|nowhere"}));
        QVERIFY(!document.toJson().contains("hunter2"));
        QCOMPARE(Document::fromJson(document.toJson()).toJson(), document.toJson());
    }

    void anActionUsesTheFieldsThatItNames() {
        for (const char* action : {"<link expression='https://x.example/&lt;[db].[Idle]&gt;'/>",
                                   "<link expression='https://x.example/&lt;[Idle]&gt;'/>",
                                   "<param name='field-captions' value='Other,Idle'/>"}) {
            const QByteArray file = QByteArray(m_sample).replace(
                "<worksheets>", "<actions><action>" + QByteArray(action) + "</action></actions><worksheets>");
            QVERIFY2(rows(parsed(file), "fields", {"name", "used"}).contains("Idle|true"), action);
        }
    }

    void aPartOfAFileIsRefusedWithoutBeingQuoted() {
        QVERIFY(holds(100, [this] {
            const Error error = errorOf([&] { parsed(m_sample.left(below(m_sample.size() - 2))); });
            RC_ASSERT(error.fault() == Fault::BadInput && error.message().contains("a.twb") &&
                      !error.message().contains("hunter"));
        }));
        VERIFY_HOLDS(errorOf([&] { parsed("<!DOCTYPE a [<!ENTITY b 'c'>]><workbook/>"); }).message(),
                     "not the XML of a workbook");
        VERIFY_HOLDS(errorOf([&] { parsed("<workbook>" + QByteArray("<a>").repeated(5000)); }).message(),
                     "1,000 levels");
    }

    void onlyNamesInAFormulaAreFields() {
        QVERIFY(holds(200, [] {
            const QString name = awkwardText() + 'x';
            const QString bracketed = '[' + QString(name).replace("]", "]]") + ']';
            const QString inert =
                oneOf<QString>({"// [a] USERNAME()\n", "/* [a] */", "'[a] '' USERNAME()'", "\"[a]\\\"", "#May 1#"});
            const FormulaFacts facts = factsOfFormula(inert + " + " + bracketed + " + [s]." + bracketed + ' ' + inert);
            RC_ASSERT(facts.fields == QList<FieldName>({{{}, name}, {"s", name}}) && !facts.callsUserFunction);
        }));
        QCOMPARE(tablesIn("WITH r AS (SELECT EXTRACT(y FROM d) FROM [a b].t) -- FROM no\nSELECT * FROM r JOIN u, f(1)"),
                 QList<QStringList>({{"a b", "t"}, {"u"}}));
    }

    void aDifferenceSaysWhatChangedAndIgnoresSpelling() {
        const Document before = parsed(m_sample);
        QVERIFY(differenceOf(before, parsed(QByteArray(m_sample).replace('\'', '"').replace("\n", "\r\n")))
                    .table.rows.isEmpty());
        const Document after = parsed(QByteArray(m_sample)
                                          .replace("2 * [Amount]", "3 * [Amount]")
                                          .replace("port='5432'", "")
                                          .replace(" / [pub]", " * [pub]")
                                          .replace("name='Board'", "name='Wall'"));
        QCOMPARE(columnOf(differenceOf(before, after), "description"),
                 QStringList({"Sheet “Board” was removed", "Connection “postgres” of Orders: port 5432 → none",
                              "Field “Double” of Orders has a different formula", "Sheet “Sales” was edited",
                              "Sheet “Wall” was added"}));
    }

    void aReplacementMustHaveEachUsedFieldWithItsType() {
        const auto source = [this](const QByteArray& columns) {
            return parsed("<datasource>" + columns + "</datasource>");
        };
        const Document old = source("<column name='[Goal]' datatype='real'/><column name='[Unused]'/>");
        const auto misfit = [&](const QByteArray& columns) {
            const Document replacement = source(columns);
            return SourceFit::of(parsed(m_sample), "Targets_1", old, replacement).describe("New");
        };
        QCOMPARE(misfit("<column name='[Goal]' datatype='real'/>"), QString());
        VERIFY_HOLDS(misfit("<column name='[Aim]' caption='Goal' datatype='real'/>"), "would lack: Goal.");
        VERIFY_HOLDS(misfit("<column name='[Goal]' datatype='string'/>"), "Goal (real → string)");
        const Document listed = parsed(QByteArray(m_sample).replace(
            "</view>",
            "<datasource-dependencies datasource='pub'><column name='[Unused]'/></datasource-dependencies></view>"));
        QCOMPARE(SourceFit::of(listed, "Targets_1", old, source("<column name='[Goal]'/>")).missing,
                 QStringList{"Unused"});
    }

    void aRewriteChangesNothingButTheSourceThatItNames() {
        QVERIFY(holds(150, [this] {
            // Look-alikes of the source's own tags, and of its name, where they mean nothing.
            const QByteArray decoy =
                oneOf<QByteArray>({"<!-- <connection class='sqlproxy' dbname='Targets_1'/> -->",
                                   "<x><![CDATA[<connection dbname='Targets_1'>]]></x>",
                                   "<x a='>' dbname='Targets_1' b=\" id='Targets_1' 日本😀\"/>", "<?pi <a> ?>"});
            QByteArray before = m_sample;
            for (int count = below(4); count > 0; --count) {
                const QByteArray at =
                    oneOf<QByteArray>({"<datasources>", "</datasource>", "</connection>", "<rows>", "<repository"});
                before.replace(at, decoy + at);
            }
            before = oneOf<QByteArray>({"", "\xEF\xBB\xBF"}) + before.replace("\n", oneOf<QByteArray>({"\n", "\r\n"}));
            const QString url = awkwardText() + "new";
            const QByteArray after = rewritten(before, {{{"Targets_1", {url, "Goals", "Targets"}}}});
            const Document document = parsed(after);
            RC_ASSERT(document.contentUrls() == QStringList{url});
            QStringList changes = columnOf(differenceOf(parsed(before), document), "after");
            RC_ASSERT(changes == QStringList({url, "Goals"}));
            RC_ASSERT(rewritten(after, {{{url, {"Targets_1", "Targets", "Goals"}}}}) == before);
            RC_ASSERT(rewritten(before, {{{"other", {url, "Goals", "Orders"}}}}) == before);
        }));
    }

    void aFileForAnotherSiteGetsItsAddressAndHosts() {
        const Rewrite rewrite{{{"Targets_1", {"Targets_9", "Targets", "Targets"}}},
                              Rewrite::Address{QUrl("http://live.example:8000"), {}},
                              {{"db.example", "live-db"}, {"test.example", "wrong"}}};
        const QString from = m_folder.filePath("Bücher.twbx");
        const QString to = m_folder.filePath("out.twbx");
        writePackage(from, {{"Data/a.hyper", "rows"}, {"Bücher.twb", m_sample}});
        writeRewritten(from, to, rewrite);
        QCOMPARE(rows(readDocument(to), "connections", {"server", "port", "database"}),
                 QStringList({"live-db|5432|shop", "live.example|8000|Targets_9"}));
        const ZipArchive archive(to);
        QCOMPARE(ZipMember(archive, archive.entries().first()).readAll(), "rows");
        VERIFY_HOLDS(ZipMember(archive, archive.entries().last()).readAll(),
                     "<repository-location id='Targets_9' path='/datasources'/>");
    }

    void aDocumentTooLargeToHoldIsRefused() {
        const QByteArray large = "<workbook><datasources><datasource>" + QByteArray("<a/>").repeated(1'000'001) +
                                 "</datasource></datasources></workbook>";
        VERIFY_HOLDS(errorOf([&] { parsed(large); }).message(), "over the limit");
    }

    void eachTableOfAFromListIsRead() {
        QCOMPARE(tablesIn("UPDATE a SET x = 1; INSERT INTO b (x) VALUES (1); CREATE TABLE t AS TABLE c; MERGE INTO d "
                          "USING e ON x; CREATE TABLE u (LIKE f); SELECT 1 FROM g JOIN h USING (id) WHERE x LIKE y"),
                 QList<QStringList>({{"a"}, {"b"}, {"c"}, {"d"}, {"e"}, {"f"}, {"g"}, {"h"}}));
        QCOMPARE(
            tablesIn("SELECT a, b FROM s.a x, [s].[b] AS y, (SELECT c, d FROM e, f) z WHERE n IN (1, 2) ORDER BY a, b"),
            QList<QStringList>({{"s", "a"}, {"s", "b"}, {"e"}, {"f"}}));
        QCOMPARE(tablesIn("SELECT 'FROM no' FROM a JOIN b ON f(a.x, b.y), c"),
                 QList<QStringList>({{"a"}, {"b"}, {"c"}}));
    }

    void noChangeToTheXmlIsCalledNoDifference() {
        const Document before = parsed(m_sample);
        const QList<std::tuple<QByteArray, QByteArray, QString>> edits{
            {"op='='", "op='&lt;'", "Join"},
            {"dbname='shop'", "dbname='shop' warehouse='BIG'", "warehouse"},
            {"<worksheets>", "<actions><action name='[A]' caption='Go'/></actions><worksheets>", "Action"},
            {"<folder name='F'>", "<drill-paths><drill-path name='Place'/></drill-paths><folder name='F'>",
             "hierarchies"},
            {"caption='Double'", "caption='Double' default-format='p0%'", "formats"},
            {"[sum:Typed:qk]'/>", "[sum:Typed:qk]'><table-calc aggregation='Avg'/></column-instance>", "Sales"},
            {"value='5'/>", "value='5'><aliases><alias key='5' value='Five'/></aliases></column>", "parameters"},
            {"<worksheets>", "<novelty a='1'/><worksheets>", "novelty"}};
        for (const auto& [old, changed, word] : edits) {
            // Beside a row too, which must not hide it.
            const Report report = differenceOf(
                before, parsed(QByteArray(m_sample).replace(old, changed).replace("name='Board'", "name='Wall'")));
            VERIFY_HOLDS(columnOf(report, "description").join(' ') + report.caveat, word);
        }
    }

    void eachPublishedSourceAndEachSignInAddressIsRewritten() {
        const QByteArray file =
            "<workbook><datasources><datasource name='x'><connection class='federated'><named-connections>"
            "<named-connection><connection class='sqlproxy' dbname='one'/></named-connection>"
            "<named-connection><connection class='sqlproxy' dbname='two'/></named-connection>"
            "<named-connection><connection class='snowflake' server='test.db' "
            "instanceurl='https://test.db/' jdbcurl='jdbc:x://TEST.db:1/test.db'/></named-connection>"
            "</named-connections></connection></datasource></datasources></workbook>";
        Rewrite rewrite{{{"one", {"uno", "Uno", "P"}}, {"two", {"dos", "Dos", "P"}}}};
        rewrite.hosts["test.db"] = "live.db";
        const QByteArray after = rewritten(file, rewrite);
        QCOMPARE(parsed(after).contentUrls().filter(QRegularExpression(".")), QStringList({"uno", "dos"}));
        VERIFY_HOLDS(after, "instanceurl='https://live.db/' jdbcurl='jdbc:x://live.db:1/test.db'");
    }
};

TABWARDEN_SUITE(DocumentTest)

} // namespace tw::test

#include "documenttest.moc"
