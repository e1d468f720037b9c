#include "services/lineage/impact.h"

#include "services/documents/formula.h"
#include "services/lineage/catalogue.h"
#include "services/lineage/diagram.h"
#include "services/lineage/lineagestore.h"
#include "services/lineage/lookup.h"
#include "services/lineage/sqlnames.h"
#include "services/tableau/metadata.h"
#include "tests/support/property.h"
#include "tests/support/rig.h"
#include "tests/support/suite.h"

#include <QJsonDocument>

namespace tw::test {

class ImpactTest : public QObject {
    Q_OBJECT

private slots:
    void init() {
        m_rig.emplace(demo::Options{.workbooks = 0});
        store(readFile(SOURCE_DIR "/tests/services/lineage/sample.json"));
    }

    void aColumnIsFollowedThroughCalculationsFlowsAndQueries() {
        QCOMPARE(reached("column", "dw.sales.orders.amount", "workbook"),
                 "Board used, Daily used, Legacy possible, Idle connected");
        QCOMPARE(reached("column", "orders.region", "workbook"), "Legacy possible");
        QCOMPARE(reached("column", "ORDERS.spare", "workbook"), "");
        QCOMPARE(impact("column", "orders.spare").summary, "No use found.");
        QCOMPARE(columnOf(impact("column", "orders.amount"), "path", {{"name", "Board"}, {"kind", "workbook"}}),
                 QStringList{"orders › amount → Model › Amount → Margin → Model copy › Margin → Board › Trend"});
    }

    void aTableReachesAllThatIsConnected() {
        QCOMPARE(reached("table", "[sales].[orders]", "workbook"),
                 "Board used, Daily used, Legacy possible, Idle connected");
        QCOMPARE(reached("database", "dw", "flow"), "Nightly used");
        QCOMPARE(reached("field", "Model/Margin", "dashboard"), "Front used");
    }

    void upstreamGoesBackThroughFlowsAndQueries() {
        QCOMPARE(reached("workbook", "daily", "table", Direction::Up), "orders used, totals used");
        QCOMPARE(reached("workbook", "idle", "table", Direction::Up), "orders connected");
        QCOMPARE(reached("workbook", "legacy", "table", Direction::Up), "orders possible");
        QCOMPARE(reached("view", "front", "field", Direction::Up), "Amount used, Margin used, Margin used");
    }

    void aSummaryIsTheSameWithoutItsRows() {
        Database& database = m_rig->database();
        for (const qint64 node : database.column<qint64>("SELECT n FROM lineage_rows WHERE kind NOT NULL")) {
            for (const Direction direction : {Direction::Down, Direction::Up}) {
                const Report whole = impactReport(database, {node}, direction);
                const Report brief = impactReport(database, {node}, direction, ImpactRows::None);
                QCOMPARE(brief.summary + brief.caveat, whole.summary + whole.caveat);
                QCOMPARE(brief.table.truncated, !whole.table.rows.isEmpty());
            }
        }
    }

    void oneTableUnderTwoIdsIsOneAndNamesakesAreNot() {
        store(
            R"([{"__typename": "DatabaseTable", "id": "twin", "name": "orders", "schema": "wrong", "fullName": "[sales].[orders]", "database": {"id": "dw"}}])");
        QCOMPARE(findNodes(m_rig->database(), "table", "orders").size(), 2);
        store(
            R"([{"__typename": "DatabaseTable", "id": "other", "name": "orders", "schema": "hr", "database": {"id": "dw"}},
              {"__typename": "DatabaseTable", "id": "hidden", "luid": "h", "name": null, "database": {"id": "dw"}}])");
        VERIFY_HOLDS(errorOf([&] { impact("table", "[orders]"); }).message(), "dw.hr.orders");
        QCOMPARE(reached("table", "hr.orders", "workbook"), "");
        QCOMPARE(findNodes(m_rig->database(), "table", "h").size(), 1);
        VERIFY_HOLDS(impact("database", "dw").caveat, "hides some names");
    }

    void noEvidenceOfATablesUseIsDropped() {
        store(
            R"([{"__typename": "DatabaseTable", "id": "live", "name": "bills", "fullName": "[live].[ap].[bills]", "database": {"id": "dw"}},
              {"__typename": "DatabaseTable", "id": "test", "name": "bills", "fullName": "[test].[ap].[bills]", "database": {"id": "dw"}},
              {"__typename": "Workbook", "id": "joins", "luid": "joins", "name": "Joins"},
              {"__typename": "PublishedDatasource", "id": "parent", "luid": "parent", "name": "Parent"},
              {"__typename": "EmbeddedDatasource", "id": "joined", "name": "Joined", "workbook": {"id": "joins"},
               "parentPublishedDatasources": [{"id": "parent"}], "upstreamTables": [{"id": "live"}]},
              {"__typename": "CustomSQLTable", "id": "aliased", "name": "Aliased", "isUnsupportedCustomSql": false,
               "query": "SELECT * FROM bills b", "database": {"id": "dw"}, "tables": []}])");
        VERIFY_HOLDS(reached("table", "live.ap.bills", "workbook"), "Joins");
        QCOMPARE(reached("table", "test.ap.bills", "workbook"), "");
        QCOMPARE(reached("table", "test.ap.bills", "custom_sql"), "Aliased possible");
    }

    void searchFindsTextInFormulasAndQueries() {
        QCOMPARE(quickSearch(m_rig->database(), "sum([amount", 10).size(), 2);
        QCOMPARE(quickSearch(m_rig->database(), "region = 1", 10).value(0)[field::kind], "custom_sql");
    }

    void flagsFormulasThatAreAlike() {
        store(QJsonDocument(QJsonArray{QJsonObject{{"__typename", "CalculatedField"},
                                                   {"id", "x"},
                                                   {"name", "MARGIN"},
                                                   {"formula", "1 < 2 // <script>"}}})
                  .toJson());
        QCOMPARE(m_rig->sql("SELECT name, flag FROM formulas ORDER BY 1"),
                 QStringList({"MARGIN|name_has_other_formulas", "Margin|both", "Share|formula_has_other_names"}));
        QVERIFY(gistOf("'a'") == gistOf("\"a\"") && gistOf("'a'") != gistOf("'A'") &&
                gistOf("[a b]") != gistOf("[ab]"));
        const QString page = m_rig->folder.filePath("page.html");
        QCOMPARE(exportCatalogue(m_rig->database(), queryOf(Kind::Formula), page), 3);
        VERIFY_HOLDS(readFile(page), "// &lt;script&gt;");
    }

    void anyFormulaOrNameSurvivesBeingTakenApart() {
        QVERIFY(holds(300, [] {
            const QString text = awkwardText() + oneOf<QString>({"[", "//", "/*", "IF(", "1.5"}) + awkwardText();
            QString joined;
            for (const FormulaToken& token : tokensOf(text)) {
                joined += token.text;
            }
            RC_ASSERT(joined == text);
            RC_ASSERT(!formulaHtml(text, false).contains("<b>"));
            const QStringList parts{awkwardText().remove(']'), awkwardText().remove(']')};
            RC_ASSERT(splitName('[' + parts.join("].[") + ']') == parts);
        }));
    }

    void readsPublicReplies() {
        if (!recorded("metadata/NOTICE")) {
            QSKIP("The public fixtures are not here.");
        }
        for (const auto& [list, type] : {std::pair("databaseTables", "DatabaseTable"),
                                         {"customSQLTables", "CustomSQLTable"},
                                         {"publishedDatasources", ""},
                                         {"embeddedDatasources", ""},
                                         {"workbooks", "Workbook"},
                                         {"sheets", "Sheet"},
                                         {"dashboards", "Dashboard"}}) {
            const QJsonObject reply = parseJsonObject(*recorded(QString("metadata/%1Connection_all.json").arg(list)));
            COMPARE_ENUM(judge(reply).verdict, Judgement::Verdict::Usable);
            QJsonArray nodes;
            for (QJsonObject node : objectsIn(reply["data"][QString(list) + "Connection"]["nodes"])) {
                node["__typename"] = node.value("__typename").toString(type);
                nodes << node;
            }
            store(QJsonDocument(nodes).toJson());
        }
        QCOMPARE(reached("table", "1704c7c3-4bb9-e6c6-6ea0-23f76e7560db", "workbook"),
                 "Email Performance by Campaign connected");
        QCOMPARE(m_rig->sql("SELECT count(*) FROM lineage WHERE kind = 'sheet' AND parent_id = "
                            "'1f15d897-7f0c-7c59-037a-afa6a9b7c9a9'"),
                 QStringList{"4"});
        VERIFY_HOLDS(judge(parseJsonObject(*recorded("metadata/permission_mode_switched_error.json"))).doubts.join(' '),
                     "left out");
        COMPARE_ENUM(judge(parseJsonObject(*recorded("rest/metadata_query_error.json"))).verdict,
                     Judgement::Verdict::Cut);
    }

    void reportsOnADataSource() {
        Rig rig({.workbooks = 150});
        rig.sync({"users", "projects", "views", "lineage"});
        const Record source = rig.all("datasources")[2];
        QSet<QString> readers;
        rig.server.edit([&](Content& content) {
            for (const Item& book : content["workbooks"].items()) {
                if (book.reads == source.id()) {
                    readers << book.id();
                }
            }
        });
        const qint64 node = nodesOf(rig.database(), source.ref()).first();
        const Report retire = retirementReport(rig.database(), node);
        const QStringList ids = columnOf(retire, "id");
        QCOMPARE(QSet<QString>(ids.begin(), ids.end()), readers);
        QStringList owners = columnOf(retire, "owner_id");
        owners.erase(std::unique(owners.begin(), owners.end()), owners.end());
        QCOMPARE(owners.removeDuplicates(), 0);
        VERIFY_HOLDS(columnOf(retire, "message").first(), "Hello " + columnOf(retire, "owner_name").first());
        VERIFY_HOLDS(columnOf(retire, "message").first(), columnOf(retire, "name").first());

        const Report certify = certificationReport(rig.database(), node);
        QCOMPARE(columnOf(certify, "id", {{"relation", "benefits"}}), ids);
        const QStringList others = columnOf(certify, "id", {{"relation", "uncertified_source"}});
        QVERIFY(!others.isEmpty());
        for (const QString& id : others) {
            const QString reads = rig.truth("workbooks", id).reads;
            QVERIFY(reads != source.id() && rig.truth("datasources", reads)["isCertified"] != "true");
        }
    }

    void contentThatLineageLacksLeavesAUseCertainButNotTheLackOfOne() {
        Rig rig;
        rig.server.edit([](Content& content) {
            content.hasPulse = false;
            for (Item& book : content["workbooks"].edit()) {
                book.connections.clear();
            }
        });
        rig.sync();
        const auto impactOf = [&rig](const QString& kind) {
            const QVariant node = rig.database().value("SELECT n FROM lineage_rows WHERE kind = ?", {kind});
            return impactReport(rig.database(), {node.toLongLong()}, Direction::Down);
        };
        const Report unused = impactOf("datasource");
        QCOMPARE(unused.summary, "Unknown: no use was found, but some content is not in lineage.");
        QVERIFY(unused.incomplete);
        const Report used = impactOf("database");
        VERIFY_HOLDS(used.caveat, "items are not in lineage");
        QVERIFY(!used.table.rows.isEmpty() && !used.incomplete);
    }

    void aWideFanOutFoldsAndSearchUnfoldsIt() {
        AssetMap map{1, {{1, {.kind = "table", .name = "t"}}}};
        for (qint64 number = 2; number <= 216; ++number) {
            map.assets[number] = {
                .kind = "workbook", .name = "w" + QString::number(number), .facts = {.views = number}};
            map.neighbours[0][1].append({number, false});
        }
        map.neighbours[0][216].append({1, false});
        const Diagram folded = drawUp(map, {});
        QCOMPARE(folded.boxes.last().fold, "+212 workbooks");
        QCOMPARE(folded.boxes[1].asset, 216);
        QCOMPARE(folded.arrows.last().to, 0);
        QVERIFY(drawUp(map, {.search = "W77"}).boxes[1].matches);
    }

private:
    void store(const QByteArray& json) {
        runToEnd(awaited(m_rig->site->cache().write([json](Store& store) {
            LineageStore lineage(store, 1);
            lineage.put(QJsonDocument::fromJson(json).array(), false);
            lineage.derive();
        })));
    }

    Report impact(const QString& kind, const QString& name, Direction direction = Direction::Down) {
        const QList<qint64> roots = findNodes(m_rig->database(), kind, name);
        if (roots.isEmpty()) {
            throw std::runtime_error("No node is named " + name.toStdString());
        }
        return impactReport(m_rig->database(), roots, direction);
    }

    QString reached(const QString& kind, const QString& name, const QString& wanted,
                    Direction direction = Direction::Down) {
        QStringList rows;
        for (const QString certainty : {"used", "possible", "connected"}) {
            for (const QString& each :
                 columnOf(impact(kind, name, direction), "name", {{"kind", wanted}, {"certainty", certainty}})) {
                rows << each + ' ' + certainty;
            }
        }
        return rows.join(", ");
    }

    std::optional<Rig> m_rig;
};

TABWARDEN_SUITE(ImpactTest)

} // namespace tw::test

#include "impacttest.moc"
