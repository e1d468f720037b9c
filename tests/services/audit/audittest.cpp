#include "services/audit/audit.h"

#include "app/demo/company.h"
#include "services/audit/auditexport.h"
#include "services/audit/overview.h"
#include "services/core/text.h"
#include "services/formats/csv.h"
#include "services/operations/fixes/fixes.h"
#include "services/stewardship/exposure.h"
#include "tests/support/cli.h"
#include "tests/support/property.h"
#include "tests/support/rig.h"
#include "tests/support/suite.h"

namespace tw::test {
namespace {

QSet<QString> foundBy(const Rig& rig, const QString& rule) {
    const QStringList ids = columnOf(auditReport(runAudits(rig.database(), {}, {rule})), "id");
    return {ids.begin(), ids.end()};
}

} // namespace

class AuditTest : public QObject {
    Q_OBJECT

private slots:
    void staleIsWhatNobodyOpenedOrReceives_data() {
        QTest::addColumn<bool>("cloud");
        QTest::newRow("Cloud") << true;
        QTest::newRow("Server") << false;
    }

    void staleIsWhatNobodyOpenedOrReceives() {
        QFETCH(bool, cloud);
        Rig rig({.workbooks = 80, .cloud = cloud});
        rig.sync({"workbooks", "views", "subscriptions", "projects"});
        const AuditResult blind = runAudits(rig.database(), {}, {"stale"}).first();
        QVERIFY(blind.findings.isEmpty() && !blind.unknown.isEmpty());
        VERIFY_HOLDS(auditReport({blind}).summary, "Unknown");

        rig.sync({"usage"});
        QVERIFY(foundBy(rig, "stale").isEmpty());
        rig.server.edit([](Content& content) { content["dataAlerts"] = content["customviews"] = {}; });
        rig.sync({"data_alerts", "custom_views"});
        QSet<QString> stale;
        rig.server.edit([&stale](Content& content) {
            for (const Item& book : content["workbooks"].items()) {
                if ((book.idleDays < 0 || book.idleDays > 90) &&
                    book["createdAt"] < isoTime(QDateTime::currentDateTimeUtc().addDays(-90))) {
                    stale << book.id();
                }
            }
            for (const Item& subscription : content["subscriptions"].items()) {
                if (subscription["suspended"] == "false") {
                    stale.remove((*content["views"].find(subscription["content/id"]))["workbook/id"]);
                }
            }
        });
        QVERIFY(stale.size() > 5);
        QCOMPARE(foundBy(rig, "stale"), stale);
    }

    void withNothingSyncedNoRuleAccuses() {
        const Rig rig;
        for (const AuditResult& result : runAudits(rig.database(), {})) {
            QVERIFY2(result.findings.isEmpty() && result.isIncomplete(), qPrintable(result.rule.id));
        }
    }

    void eachFixMendsItsFindings() {
        Rig rig({.workbooks = 100, .listLag = {}});
        rig.server.edit([](Content& content) {
            content["groups"].add({.fields = {{"id", demo::newLuid()}, {"name", "Nobody"}}});
            content["projects"].add(
                {.fields = {{"id", demo::newLuid()}, {"name", "Bare"}, {"contentPermissions", "ManagedByOwner"}}});
            content["users"].edit()[2].fields["siteRole"] = "Unlicensed";
            for (Item& source : content["datasources"].edit()) {
                source.fields["isCertified"] = "false";
            }
            Item spare = content["datasources"].items().last();
            spare.fields.insert({{"id", demo::newLuid()}, {"name", "Spare"}});
            content["datasources"].add(spare);
        });
        rig.sync();
        for (const QString rule :
             {"open-views", "open-content", "permission-drift", "unused-refreshes", "unlicensed-owners",
              "uncertified-sources", "orphaned-sources", "empty-projects", "unused-groups", "inactive-users"}) {
            const AuditResult result = runAudits(rig.database(), {}, {rule}).first();
            QVERIFY2(!result.findings.isEmpty() && !result.isIncomplete(), qPrintable(rule + result.caveat));
            const Plan fixed = rig.previewAndApply(rig.fixOf(rule, rig.named("users", demo::adminName)));
            const auto wrong = std::ranges::find_if_not(fixed.steps, &Step::wentWell);
            QVERIFY2(wrong == fixed.steps.end(), qPrintable(wrong == fixed.steps.end() ? QString() : wrong->reason));
            const QSet<QString> left = foundBy(rig, rule);
            QVERIFY2(std::ranges::none_of(result.findings,
                                          [&left](const Finding& each) { return left.contains(each.item.id); }),
                     qPrintable(rule));
        }
    }

    void aPolicyExemptsAndAcceptsUntilItsDate() {
        const Rig rig({.workbooks = 80});
        rig.sync({"workbooks", "projects", "datasources", "flows"});
        const QString rule = "missing-descriptions";
        QCOMPARE(foundBy(rig, rule).size(),
                 rig.sql("SELECT 1 FROM (SELECT description, project_path FROM workbooks UNION ALL SELECT description, "
                         "project_path FROM datasources UNION ALL SELECT description, project_path FROM flows) WHERE "
                         "description = '' AND project_path NOT NULL")
                     .size());
        const QString path = rig.folder.filePath("policy.json");
        writeFile(
            path,
            utf8Mark +
                QByteArray(
                    R"({"exempt_tags": [" KPI "], "rules": {"stale": {"enabled": false}, "missing-descriptions": {"exempt_projects": ["Finance"]}}})"));
        const QList<Finding> findings = runAudits(rig.database(), readPolicy(path), {rule}).first().findings;
        QVERIFY(findings.size() < foundBy(rig, rule).size());
        for (const Record& item : itemsOf(rig.database(), findings)) {
            QVERIFY(!item.tags().contains("kpi") && !item[field::projectPath].startsWith("Finance"));
        }
        QCOMPARE(runAudits(rig.database(), readPolicy(path)).size(),
                 std::ranges::count(auditRules(), false, &AuditRule::needsFiles) - 1);

        addExceptions(path, {{rule, findings[0].item.id, "Agreed", QDate::currentDate()},
                             {rule, findings[1].item.id, "Once", QDate::currentDate().addDays(-1)}});
        const AuditResult result = runAudits(rig.database(), readPolicy(path), {rule}).first();
        QCOMPARE(result.accepted.size(), 1);
        QCOMPARE(result.findings.size(), findings.size() - 1);
        VERIFY_HOLDS(result.findings[0].evidence, "Its exception expired");
    }

    void aBadPolicyNamesItsCause() {
        const QMap<QByteArray, QString> causes{
            {"{\n\"days\": }", "line 2"},
            {R"({"dyas": 1})", "“dyas”"},
            {R"({"days": "30"})", "whole number"},
            {R"({"rules": {"old": {}}})", "stale"},
            {R"({"exceptions": [{"rule": "stale", "id": "a", "reason": "b", "expires": "01/02/2027"}]})",
             "2027-03-31"}};
        for (const QByteArray& text : causes.keys()) {
            VERIFY_HOLDS(errorOf([&] { parsePolicy(text); }).message(), causes[text]);
        }
    }

    void reportsKeepNamesAsTextAndSplitByOwner() {
        Rig rig({.workbooks = 30});
        rig.sync({"workbooks"});
        const Record book = rig.freeWorkbook();
        rig.change("workbooks", book.id(), {{"name", "<script>"}, {"description", ""}});
        rig.sync();
        const Cli cli(rig);
        QCOMPARE(cli.run({"audit", "all", "--fail-on-findings", "-o", rig.folder.filePath("all.html")}).exit, 4);
        const QByteArray page = readFile(rig.folder.filePath("all.html"));
        QVERIFY(page.contains("&lt;script&gt;") && !page.contains("<script") && !page.contains("src=") &&
                page.contains("site larkspur"));
        QCOMPARE(cli.run({"audit", "all", "-o", rig.folder.filePath("all.xlsx")}).exit, 0);
        QCOMPARE(readFile(rig.folder.filePath("all.xlsx")).count("xl/worksheets/sheet"),
                 2 * (std::ranges::count(auditRules(), false, &AuditRule::needsFiles) + 1));
        const Ran split = cli.run({"audit", "all", "--per-owner", rig.folder.filePath("owners"), "--as", "csv"});
        for (const QJsonValue row : split.rows()) {
            QCOMPARE(readFile(row["file"].toString()).contains("<script>"), row["owner_id"] == book[field::ownerId]);
        }
        QVERIFY(split.column(field::ownerId).contains(book[field::ownerId]));
    }

    void eachFigureOfTheOverviewCountsItsRows() {
        const Rig rig({.workbooks = 60});
        rig.sync();
        const Overview overview = overviewOf(rig.database(), {});
        qint64 stale = 0;
        for (const Breakdown& bar : overview.use + overview.licences + overview.failures) {
            QCOMPARE(selectKeys(rig.database(), queryOf(bar.kind, {bar.whole().filter()})).size(), bar.total());
            for (const Figure& figure : bar.parts) {
                QCOMPARE(selectKeys(rig.database(), queryOf(bar.kind, {figure.filter()})).size(), figure.value);
                stale += figure.label.endsWith("stale workbooks") ? figure.value : 0;
            }
        }
        QCOMPARE(stale, foundBy(rig, "stale").size());
    }

    void aSiteThatIsReadInSharesHasTheSameFindings() {
        const Rig rig({.workbooks = 200, .listLag = {}});
        rig.sync();
        const QStringList rules{"permission-drift", "open-content", "open-views",
                                "user-rules",       "open-data",    "exposed-sensitive-data"};
        const auto rows = [&] {
            QList<QVariantList> all = auditReport(runAudits(rig.database(), {}, rules)).table.rows;
            return all
                   << exposureReport(rig.database(), traceSensitiveData(rig.database(), Policy().sensitive)).table.rows;
        };
        const QList<QVariantList> whole = rows();
        QVERIFY(whole.size() > 50);
        // Their ids sort into the middle of the others, and in a personal space they are no findings.
        rig.database().run(R"(WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 8000)
                              INSERT INTO workbooks_rows (id, name) SELECT '8-' || i, 'Filler' FROM n)");
        QVERIFY(std::ranges::is_permutation(rows(), whole));
    }

    void aReportOfAllRulesNamesThoseThatWereNotRun() {
        const Rig rig;
        rig.sync();
        const QString page = rig.folder.filePath("audit.html");
        exportAudit(runAudits(rig.database(), {}), "Audit", page);
        VERIFY_HOLDS(readFile(page), "Not run: idle-user-filters, local-files, unused-fields");
        QVERIFY(!auditReport(runAudits(rig.database(), {}, {"stale"})).summary.contains("Not run"));
    }
};

TABWARDEN_SUITE(AuditTest)

} // namespace tw::test

#include "audittest.moc"
