#include "services/audit/audit.h"
#include "services/domain/builtins.h"
#include "services/tableau/rows.h"
#include "tests/support/cli.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"

namespace tw::test {

class RealTableauTest : public QObject {
    Q_OBJECT

private slots:
    void allUsersIsKnownUnderAnyName() {
        Rig rig({.workbooks = 120});
        rig.sync();
        const QString everyone = rig.named("groups", "All Users").id();
        const auto open = [&rig] { return runAudits(rig.database(), {}, {"open-content"}).first(); };
        const qsizetype findings = open().findings.size();
        QVERIFY(findings > 0);
        for (const char* name : {"Tous les utilisateurs", "Kaikki käyttäjät"}) {
            rig.change("groups", everyone, {{"name", name}});
            rig.sync({"groups"});
            QCOMPARE(open().findings.size(), findings);
        }
        // With a second group that holds everybody, it cannot be told which is Tableau's.
        rig.server.edit(
            [&](Content& content) { addGroup(content, "Staff", content["groups"].find(everyone)->members); });
        rig.sync({"groups", "group_users"});
        QVERIFY(open().isIncomplete());
        QCOMPARE(findAllUsers({{"small", "All Users", 2}, {"real", "Alle Benutzer", 40}}, 40), "real");
    }

    void aCopyOfAdminInsightsIsNotTableaus() {
        const auto project = [](const QString& name) {
            return Values{{field::id, name}, {field::name, name}}.appliedTo(Record(stream(Kind::Project)));
        };
        QCOMPARE(findAdminInsights({project("Admin Insights"), project("Admin Insights (Tableau)")}, {}, {}),
                 "Admin Insights (Tableau)");
        QCOMPARE(findAdminInsights({project("Admin Insights"), project("Einblicke")}, {"Einblicke"}, {"Einblicke"}),
                 "Einblicke");
        QCOMPARE(findAdminInsights({project("Finance")}, {}, {"Finance"}), "");
        QCOMPARE(findDefaultProject({project("Finance"), project("Par défaut")}), "Par défaut");
    }

    void aMalformedRowCostsNoOther_data() {
        QTest::addColumn<QByteArray>("name");
        QTest::addColumn<int>("unreadable");
        QTest::newRow("control character") << QByteArray("a\vb") << 0;
        QTest::newRow("reference to one") << QByteArray("a&#xB;b&#27;") << 0;
        QTest::newRow("bare ampersand") << QByteArray("R&D") << 1;
        QTest::newRow("not UTF-8") << QByteArray("caf\xE9") << 1;
    }

    void aMalformedRowCostsNoOther() {
        QFETCH(QByteArray, name);
        QFETCH(int, unreadable);
        const QByteArray reply = "<tsResponse><pagination totalAvailable='3'/><workbooks><workbook id='1' "
                                 "name='é'><tags/></workbook><workbook id='2' name='" +
                                 name + "'/><workbook id='3'/></workbooks></tsResponse>";
        const Page page = pageFrom(stream(Kind::Workbook), reply);
        QCOMPARE(idsOf(page.records).join(' '), unreadable == 0 ? "1 2 3" : "1 3");
        QCOMPARE(page.records.first().name(), "é");
        QCOMPARE(page.unreadable, unreadable);
        COMPARE_ENUM(errorOf([&] { pageFrom(stream(Kind::Workbook), reply.chopped(5)); }).fault(), Fault::Malformed);
    }

    void fieldsRefusedOnALaterPageCostNoRows() {
        Rig rig({.workbooks = 30, .pageSize = 10});
        rig.server.setMishaps({refusing(R"(/workbooks\?fields=.*pageNumber=2&)", 409004)});
        QCOMPARE(rig.sync({"workbooks"}), QStringList());
        QCOMPARE(rig.all("workbooks").size(), 30);
        VERIFY_HOLDS(statusOf(rig.database(), stream(Kind::Workbook)).detail, "extra fields");
    }

    void theProjectsEndWithTheirOwnCode() {
        Rig rig({.workbooks = 1, .pageSize = 10, .overstated = {{"projects", 25}}});
        rig.sync({"projects"});
        VERIFY_HOLDS(statusOf(rig.database(), stream(Kind::Project)).detail, "Its count may be wrong");
    }

    void anOlderServerGetsASourcesProjectWithItsOwner() {
        Rig rig({.workbooks = 12, .cloud = false, .apiVersion = "3.14"});
        rig.sync({"projects", "users", "datasources", "flows"});
        const QString admin = runToEnd(rig.site->open({})).userId;
        const QList<Record> sources = rig.all("datasources");
        const Record source =
            *std::ranges::find_if(sources, [&](const Record& each) { return each[field::ownerId] != admin; });
        QCOMPARE(Cli(rig).run({"owner", "datasource", source.id(), "--to", admin, "--yes"}).column("status"),
                 QStringList{"done"});
        const Ran renamed = Cli(rig).run({"rename", "flow", rig.all("flows").first().id(), "--to", "Other"});
        QCOMPARE(renamed.exit, 2);
        VERIFY_HOLDS(renamed.err, "cannot rename a flow");
    }

    void aGroupSetsRuleCanBeRemoved() {
        Scene s;
        const Cli cli(s);
        for (const char* mode : {"allow", "deny", "unset"}) {
            QCOMPARE(cli.run({"permission", "set", "workbook", s.budget, "--group-set",
                              s.all("group_sets").first().id(), "Read", mode, "--yes"})
                         .exit,
                     0);
        }
        QCOMPARE(s.truth("workbooks", s.budget).rules.keys().filter("groupSets"), QStringList());
    }

    void aConnectedAppAsksForWhatItUses() {
        Scene s;
        s.connection.method = SignInMethod::ConnectedApp;
        s.reopen();
        QCOMPARE(s.sync(), QStringList());
        const Plan tagged = s.apply(s.plan("tag add", s.with({{"ID", {s.budget}}}).setTexts("TAG", {"x"})));
        QCOMPARE(outcome(s.undo(tagged.id)), "done");
        const Plan added = s.apply(
            s.plan("user add", Inputs().setTexts("NAME", {"new@larkspur.example"}).setTexts("--role", {"Viewer"})));
        QCOMPARE(outcome(s.undo(added.id)), "done");
    }

    void aNameIsTakenInAnyLetterCase() {
        Scene s;
        const Ran ran = Cli(s).run(
            {"publish", s.file("BUDGET.twb", workbookFile({"Totals"})), "--project", s.q4, "--overwrite", "--yes"});
        QCOMPARE(ran.column("id"), QStringList{s.budget});
    }

    void namesakesAreToldApartByDomain() {
        Scene s;
        s.change("users", s.analyst, {{"name", "pdoe"}, {"domain/name", "emea.example"}});
        s.change("users", s.outsider, {{"name", "pdoe"}, {"domain/name", "apac.example"}});
        s.sync({"users"});
        VERIFY_HOLDS(errorOf([&] { s.named("users", "pdoe"); }).message(), "apac.example\\pdoe");
        QCOMPARE(s.named("users", "EMEA\\pdoe").id(), s.analyst);
    }

    void aKnownCodeIsExplained() {
        Scene s;
        s.server.setMishaps({refusing("crosstab", 400130)});
        VERIFY_HOLDS(Cli(s)
                         .run({"export", "view", s.all("views").first().id(), "--as", "xlsx", "-o",
                               s.folder.filePath("view.xlsx")})
                         .err,
                     "may be empty");
    }
};

TABWARDEN_SUITE(RealTableauTest)

} // namespace tw::test

#include "realtableautest.moc"
