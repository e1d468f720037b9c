#include "services/audit/audit.h"
#include "services/documents/parts.h"
#include "services/stewardship/definitions.h"
#include "services/stewardship/dictionary.h"
#include "services/stewardship/duplicates.h"
#include "services/stewardship/exposure.h"
#include "tests/support/cli.h"
#include "tests/support/suite.h"

#include <QBuffer>

namespace tw::test {

class StewardshipTest : public QObject {
    Q_OBJECT

private slots:
    void aPatternMatchesWholeNamesFromTheRight_data() {
        QTest::addColumn<QStringList>("patterns");
        QTest::addColumn<QString>("name");
        QTest::addColumn<bool>("matches");
        const auto row = [](const QStringList& patterns, const QString& name, bool matches) {
            QTest::newRow(qPrintable(patterns.join(' ') + " on " + name)) << patterns << name << matches;
        };
        row({"SALARY"}, "db/hr/staff/Salary", true);
        row({"salary"}, "db/hr/staff/salary_band", false);
        row({"*sal*ry*"}, "db/hr/staff/base_salary_2", true);
        row({"hr.*.salary"}, "db/hr/staff/salary", true);
        row({"db.staff.salary"}, "db//staff/salary", true);
        row({"db.*.*.salary"}, "db//staff/salary", true);
        row({"staff.*"}, "db/hr/old_staff/salary", false);
        row({"!staff.*", "salary"}, "db/hr/staff/salary", false);
        row({"contact.email"}, "db/hr/events/contact.email", true);
        row({"a+b"}, "db/hr/staff/aab", false);
        for (const char* personal : {"E-Mail", "workEmail", "CustomerSSN", "phone1", "Date of Birth"}) {
            row({personalNamesPattern}, QString("db/hr/staff/") + personal, true);
        }
        for (const char* other : {"emailed_at", "classname", "headphones", "adobe"}) {
            row({personalNamesPattern}, QString("db/hr/staff/") + other, false);
        }
    }

    void aPatternMatchesWholeNamesFromTheRight() {
        QFETCH(const QStringList, patterns);
        QFETCH(const QString, name);
        QFETCH(const bool, matches);
        const QStringList parts = name.split('/');
        QCOMPARE(ClassMatcher(patterns).matches({parts[0], parts[1], parts[2], parts[3]}), matches);
    }

    void aPatternThatCouldMatchNothingIsRefused() {
        for (const char* classes : {R"({"a": [""]})", R"({"a": ["!"]})", R"({"a": ["a.b.c.d.e"]})",
                                    R"({"a": ["a..b"]})", R"({"a": "b"})", R"(["a"])"}) {
            COMPARE_ENUM(errorOf([&] { parsePolicy(QByteArray(R"({"sensitive": )") + classes + '}'); }).fault(),
                         Fault::BadInput);
        }
    }

    void theDemosPersonalDataLeaksThroughACalculation() {
        Rig rig({.workbooks = 100, .listLag = {}});
        rig.sync();
        const Report report =
            exposureReport(rig.database(), traceSensitiveData(rig.database(), usualSensitiveClasses()));
        QCOMPARE(report.caveat, "");
        QVERIFY(!report.incomplete);
        const QString widest = report.table.cell(0, "id").toString();
        VERIFY_HOLDS(report.table.cell(0, "through").toString(), "Contact");
        const Report people = exposedToReport(rig.database(), widest);
        QCOMPARE(report.table.cell(0, "viewers"), people.table.rows.size());
        QCOMPARE(report.table.cell(0, "downloaders"), columnOf(people, "user_id", {{"can_download", "true"}}).size());
        const Report audit = auditReport(runAudits(rig.database(), {}, {"exposed-sensitive-data"}));
        VERIFY_HOLDS(columnOf(audit, "evidence", {{"id", widest}}).value(0), "All Users");

        rig.database().run("DELETE FROM fetched WHERE stream = 'permissions' AND parent_id = ?", {widest});
        rig.database().run("DELETE FROM permissions_rows WHERE parent_id = ?", {widest});
        const Report unread =
            exposureReport(rig.database(), traceSensitiveData(rig.database(), usualSensitiveClasses()));
        QCOMPARE(columnOf(unread, "viewers", {{"id", widest}}), QStringList{""});
        QVERIFY(unread.incomplete);
    }

    void withoutUsersTheSizeOfAGroupIsUnknown() {
        Rig rig({.workbooks = 100, .listLag = {}});
        rig.sync({"groups", "projects", "workbooks", "views", "datasources", "flows", "permissions", "lineage"});
        const AuditResult result = runAudits(rig.database(), {}, {"exposed-sensitive-data"}).first();
        for (const Finding& finding : result.findings) {
            QVERIFY2(!finding.evidence.contains("members: 0"), qPrintable(finding.evidence));
        }
        QVERIFY(std::ranges::any_of(result.unknown,
                                    [](const Finding& each) { return each.evidence.contains("members of a group"); }));
    }

    void contentThatLineageLacksIsUnknownAndNotClean() {
        Rig rig;
        rig.server.edit([](Content& content) { content["workbooks"].edit().first().connections.clear(); });
        rig.sync();
        const Report report =
            exposureReport(rig.database(), traceSensitiveData(rig.database(), usualSensitiveClasses()));
        QVERIFY(report.incomplete);
        VERIFY_HOLDS(report.summary, "Unknown");
        VERIFY_HOLDS(report.caveat, "1 item is not in lineage");
    }

    void aColumnThatIsNewlyLabelledIsNewsInToday() {
        Rig rig;
        QString open;
        rig.server.edit([&open](Content& content) {
            for (Item& source : content["datasources"].edit()) {
                if (!source.connections.isEmpty() && source.name().contains("Facts") &&
                    content.lockOver(source["project/id"]) == nullptr) {
                    open = source.id();
                    source.rules["own/groups/" + content["groups"].items().first().id() + "/Read"] = "Allow";
                }
            }
        });
        rig.today();
        const QString column =
            rig.sql("SELECT c.luid FROM lineage d JOIN lineage f ON f.parent_id = d.id JOIN lineage_edges e ON e.to_id "
                    "= f.id JOIN lineage c ON c.id = e.from_id WHERE c.kind = 'column' AND d.luid = '" +
                    open + '\'')
                .value(0);
        rig.server.edit([&column](Content& content) {
            content["labels"].add({.fields = {{"id", demo::newLuid()},
                                              {"contentId", column},
                                              {"contentType", "column"},
                                              {"value", "sensitive_data"},
                                              {"category", "Sensitivity"},
                                              {"active", "true"}}});
        });
        const QList<AgendaRow> rows = rig.today();
        QCOMPARE(
            std::ranges::count(rows, "exposed-sensitive-data", [](const AgendaRow& row) { return row.concern.id; }), 1);
    }

    void aColleaguesDescriptionIsNeverOverwrittenUnseen() {
        Rig rig;
        rig.sync();
        const Record column = rig.all("database_columns").first();
        const auto describeThere = [&](const QString& text) {
            rig.server.edit([&](Content& content) {
                content["descriptions"].removeWhere("id", {column.id()});
                content["descriptions"].add({.fields = {{"id", column.id()}, {"description", text}}});
            });
        };
        const auto describe = [&] {
            return rig.previewAndApply(rig.plan(
                "describe",
                Inputs().set(input::subject, findRecord(rig.database(), column.ref())).setTexts("--to", {"Ours"})));
        };
        describeThere("Theirs");
        QCOMPARE(outcome(describe()), "conflict");
        const Plan second = describe();
        QCOMPARE(outcome(second), "done");
        VERIFY_HOLDS(second.steps.first().summary, "from “Theirs” to “Ours”");
        QCOMPARE(outcome(rig.previewAndApply(rig.undoOf(second.id))), "done");
        QCOMPARE(rig.truth("descriptions", column.id())["description"], "Theirs");

        // No content has changed, so only the daily reading of Catalog can see this.
        describeThere("Newer");
        rig.database().run("UPDATE fetched SET fetched_at = '2020' WHERE stream = 'lineage_assets'");
        rig.sync();
        QCOMPARE(findRecord(rig.database(), column.ref())[field::description], "Newer");
    }

    void anEditedExportChangesOnlyTheRowsThatWereEdited() {
        Rig rig;
        rig.sync();
        const Cli cli(rig);
        const QString file = rig.folder.filePath("descriptions.csv");
        QCOMPARE(cli.run({"descriptions", "-o", file}).exit, 0);
        const Report coverage = coverageReport(rig.database());
        const QString path = coverage.table.cell(0, "path").toString();
        writeFile(file, readFile(file).replace((path + ",,").toUtf8(), (path + ",Net of tax,").toUtf8()));
        const Ran applied = cli.run({"apply", file, "--yes"});
        QCOMPARE(applied.exit, 0);
        QCOMPARE(applied.column("id"), QStringList{coverage.table.cell(0, "id").toString()});
        QCOMPARE(columnOf(coverageReport(rig.database()), "description", {{"path", path}}), QStringList{"Net of tax"});
    }

    void withoutDataManagementThePreviewSaysSo() {
        Rig rig;
        rig.sync();
        rig.server.edit([](Content& content) { content.hasDataManagement = false; });
        const Plan plan = rig.plan(
            "describe", Inputs().set(input::subject, rig.all("database_columns").first()).setTexts("--to", {"Ours"}));
        QCOMPARE(outcome(plan), "failed");
        VERIFY_HOLDS(plan.steps.first().reason, "Data Management");
    }

    void theDemoHasTwoRevenuesAndDuplicatesThatAreLikeTheirKeeper() {
        Rig rig({.workbooks = 100, .listLag = {}});
        rig.sync({"users", "projects", "workbooks", "views", "datasources", "flows", "lineage"});
        QCOMPARE(columnOf(definitionsReport(rig.database(), "revenue"), "variants"), (QStringList{"2", "2"}));
        const Report report = duplicatesReport(rig.database());
        const QStringList sources = columnOf(report, "id", {{"kind", "datasource"}, {"keep", "false"}});
        QVERIFY(!sources.isEmpty());
        for (const QString& similarity : columnOf(report, "similarity")) {
            QVERIFY(similarity.toDouble() >= 0.8);
        }
        const QString kept = columnOf(report, "keep_id", {{"id", sources.first()}}).first();
        QCOMPARE(columnOf(replacementsReport(rig.database(), sources.first()), "same_tables", {{"id", kept}}),
                 QStringList{"true"});
        const Report dictionary = dictionaryReport(rig.database(), usualSensitiveClasses(), {}, false);
        QCOMPARE(columnOf(dictionary, "classes", {{"name", "Contact"}}).size(), 1);
        QCOMPARE(dictionary.table.cell(columnOf(dictionary, "name").indexOf("Contact"), "classes"),
                 QStringList{"personal"});
        QVERIFY(columnOf(dictionary, "described_by", {{"name", "Amount"}}).contains("column"));
        QVERIFY(!columnOf(dictionary, "described_by", {{"name", "Profit"}}).contains("column"));
    }

    void aFileShowsItsJoinsFiltersUsesAndCaptions() {
        QByteArray xml = R"(<workbook><datasources><datasource name='s' caption='Shop'><connection class='postgres'>
<relation type='join' join='left'><clause><expression op='='><expression op='[o].[cid]'/><expression op='[c].[id]'/>
</expression></clause><relation type='table' name='o' table='[o]'/><relation type='table' name='c' table='[c]'/></relation>
</connection><column name='[cid]'/><column name='[a]' caption='b'/><column name='[b]' caption='a'/><column name='[idle]'/>
<column name='[Calculation_1]' caption='Net'><calculation class='tableau' formula='[a] - b // [a]'/></column>
</datasource></datasources><worksheets><worksheet name='One'><table><view><datasource-dependencies datasource='s'>
<column name='[b]'/><column-instance column='[a]' name='[none:a:nk]'/></datasource-dependencies>
<filter class='categorical' column='[s].[none:a:nk]'><groupfilter function='except'><groupfilter function='level-members'/>
<groupfilter function='member' member='"West"'/></groupfilter></filter></view><rows>[s].[Calculation_1]</rows></table>
</worksheet></worksheets></workbook>)";
        QBuffer buffer(&xml);
        buffer.open(QIODevice::ReadOnly);
        // As the files stream stores it.
        const Document document = Document::fromJson(parseDocument(buffer).toJson());
        const auto part = [&document](const QString& name) { return Report{documentPart(name).rows(document)}; };
        QCOMPARE(part("joins").table.rows,
                 (QList<QVariantList>{{"s", "o", "c", "left", "[o].[cid] = [c].[id]", "Shop"}}));
        QCOMPARE(columnOf(part("filters"), "definition", {{"field", "a"}, {"sheet", "One"}}),
                 QStringList{"Keeps all values except West"});
        QCOMPARE(columnOf(part("fields"), "formula_text", {{"caption", "Net"}}), QStringList{"[b] - [a] // [a]"});
        QCOMPARE(columnOf(part("uses"), "field", {{"used_by", "One"}}), (QStringList{"Calculation_1", "a"}));
        QCOMPARE(columnOf(part("uses"), "used_by_kind", {{"field", "cid"}}), QStringList{"join"});
        QCOMPARE(columnOf({onlyUnused(part("fields").table)}, "name"), QStringList{"idle"});
    }
};

TABWARDEN_SUITE(StewardshipTest)

} // namespace tw::test

#include "stewardshiptest.moc"
