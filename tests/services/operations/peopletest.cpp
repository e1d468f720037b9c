#include "services/notices/letters.h"
#include "services/operations/people/userfile.h"
#include "services/questions/licences.h"
#include "tests/support/cli.h"
#include "tests/support/colleague.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"
#include "tests/support/upkeepscene.h"

namespace tw::test {

QStringList usersOfFile(const QByteArray& bytes) {
    QStringList users;
    for (const ListedUser& user : usersIn(EditFile::fromCsv(bytes, userFileLayout()))) {
        users << QStringList{user.name, user.role, user.groups.join('+')}.join(' ').trimmed();
    }
    return users;
}

class PeopleTest : public QObject {
    Q_OBJECT

private slots:
    void aUserFileIsReadAsPeopleSaveIt() {
        const QStringList wanted{"a@x ExplorerCanPublish One+Two", "b@x"};
        QCOMPARE(usersOfFile("name,site_role,groups\na@x,ExplorerCanPublish,One|Two\nb@x,,"), wanted);
        QCOMPARE(usersOfFile("\xEF\xBB\xBFStaff\r\n\r\nGroups;User Name;Site Role\r\nOne; a@x;explorer (can "
                             "publish)\r\n;b@x;\r\nTwo;A@X;\r\n"),
                 wanted);
        QCOMPARE(usersOfFile("a\\0x40x,\"p,w\",A,explorer,none,YES,a@x\nb,,,Creator,Site,1\nc\n"),
                 QStringList({"a@x ExplorerCanPublish", "b SiteAdministratorCreator", "c"}));
    }

    void aRowIsNoHeaderAndAnUnreadColumnIsNamed() {
        QCOMPARE(usersOfFile("a,p,Name,Creator\nb,p,B,Viewer"), QStringList({"a Creator", "b Viewer"}));
        QCOMPARE(unreadColumnsOf(EditFile::fromCsv("Name,Site Rol,Groups,Email,\na,Viewer,,", userFileLayout())),
                 QStringList{"site_rol"});
    }

    void aBadUserFileNamesItsLineAndNoPassword_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("message");
        QTest::newRow("a comma in a password")
            << QByteArray("a,,A,Viewer\nb,p,Hush,Hush,Viewer,None,no") << "Line 2: the licence level";
        QTest::newRow("too many cells") << QByteArray("a,1,2,Viewer,None,no,e,f,Hush") << "Line 1: a value";
        QTest::newRow("a stray quote") << QByteArray("a,\"Hush,A,Viewer\nb,\",B,Viewer") << "Line 1";
        QTest::newRow("no name column") << QByteArray("email,site_role\na@x,Viewer") << "no column called name";
        QTest::newRow("a title and no header") << QByteArray("Our users\na,Hush,A,Viewer") << "a title";
        QTest::newRow("another separator")
            << QByteArray("a,,A,Viewer\nb;Hush;B;Viewer\n") << "Line 2: its columns seem";
        QTest::newRow("the separator line of a spreadsheet") << QByteArray("sep=,\na,Hush,A,Viewer") << "a title";
        QTest::newRow("two roles") << QByteArray("name,role\na,Viewer\nA,Creator") << "Line 3: line 2";
    }

    void aBadUserFileNamesItsLineAndNoPassword() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, message);
        const QString said = errorOf([&] { usersOfFile(bytes); }).message();
        VERIFY_HOLDS(said, message);
        QVERIFY2(!said.contains("Hush"), qPrintable(said));
    }

    void noUserFileGivesAwayItsPassword() {
        QVERIFY(holds(400, [] {
            QByteArray bytes = "a,";
            for (int count = below(14); count > 0; --count) {
                bytes += oneOf<QByteArray>({",", ",", "\"", "Hush", ";", "Viewer", "\nb,", "\t", "None"});
            }
            try {
                RC_ASSERT(!usersOfFile(bytes).isEmpty());
            } catch (const Error& error) {
                RC_ASSERT(error.fault() == Fault::BadInput);
                RC_ASSERT(!error.message().contains("Hush"));
            }
        }));
    }

    void anImportIsOnePlanThatCanBeUndone() {
        UpkeepScene s;
        const QString file = s.file(
            "users.csv",
            "name,site_role,groups\nnew@x,Viewer,Analysts|Auditors\noutsider,Creator,analysts\nAnalyst,,Analysts");
        const Inputs inputs = Inputs().setTexts("FILE", {file});
        const Plan plan = s.preview("user import", inputs);
        QVERIFY(plan.access.value().gainsAny.contains(s.outsider));
        QCOMPARE(outcome(s.apply(plan)), "done done done done done done");
        QCOMPARE(s.plan("user import", inputs).steps.size(), 0);
        QCOMPARE(outcome(s.undo(plan.id)), "done done done done");
        QCOMPARE(s.truth("groups", s.analysts).members, QStringList{s.analyst});
        const Plan pruning =
            s.plan("user import", Inputs(inputs).setFlag("--prune", true).setTexts("--prune-at-most", {"100"}));
        QVERIFY(std::ranges::count(pruning.steps, "Leaver", &Step::name) == 1);
        QVERIFY(std::ranges::count(pruning.steps, demo::adminName, &Step::name) == 0);
    }

    void newUsersFareAlikeOnlyIfTheirRowsAre() {
        UpkeepScene s;
        const QString file = s.file("users.csv", "name,site_role,groups\na@x,Viewer,Analysts\nb@x,Unlicensed,"
                                                 "Analysts\nc@x,Viewer,Analysts\nd@x,Viewer,Other");
        const Plan plan = s.preview("user import", Inputs().setTexts("FILE", {file}));
        QStringList gainers;
        for (const Step& step : plan.steps) {
            if (step.action() == "member_add" && step.access.value().gains == QStringList{step.item.id}) {
                gainers << step.name;
                QVERIFY(plan.access.value().gains.contains(step.item.id));
            }
        }
        QCOMPARE(gainers, QStringList({"a@x", "c@x"}));
    }

    void offboardingHandsOverEverythingAndComesBack() {
        UpkeepScene s;
        QString licensing;
        QString draft;
        s.server.edit([&](Content& content) {
            licensing = addGroup(content, "Authors", {s.leaver});
            content["groups"].find(licensing)->fields["minimumSiteRole"] = "Viewer";
            draft = addWorkbook(content, "Draft", s.live, s.leaver);
            content["workbooks"].find(draft)->fields.remove("project/id");
        });
        const Inputs inputs = s.with({{"USER", {s.leaver}}, {"--to", {s.successor}}, {"--personal-to", {s.live}}})
                                  .setTexts("--in", {"Team=Analyst"})
                                  .setFlag("--with-subscriptions", true);
        const Plan plan = s.previewAndApply(s.plan("offboard", inputs));
        QVERIFY2(std::ranges::all_of(plan.steps, &Step::wentWell), qPrintable(outcome(plan)));
        QCOMPARE(s.truth("datasources", s.ledger)["owner/id"], s.analyst);
        QCOMPARE(s.truth("workbooks", draft)["project/id"] + s.truth("workbooks", draft)["owner/id"],
                 s.live + s.successor);
        QCOMPARE(s.truth("dataAlerts", s.alert)["owner/id"], s.successor);
        QCOMPARE(s.truth("groups", licensing).members, QStringList());
        s.undo(plan.id);
        QCOMPARE(s.truth("dataAlerts", s.alert).members, QStringList{s.leaver});
        QCOMPARE(s.where("subscriptions", "user/id", s.leaver).size(), 1);
        QCOMPARE(s.truth("groups", licensing).members, QStringList{s.leaver});
    }

    void offboardingWarnsOfASubscriptionThatTheSuccessorCouldNotView() {
        UpkeepScene s;
        const auto warnings = [&s] {
            const Inputs inputs =
                s.with({{"USER", {s.leaver}}, {"--to", {s.outsider}}}).setFlag("--with-subscriptions", true);
            QString all;
            for (const Step& step : s.preview("offboard", inputs).steps) {
                all += step.item.kind() == Kind::Subscription ? step.warning : QString();
            }
            return all;
        };
        QVERIFY2(!warnings().contains("view this content"), "The successor will own the workbook.");
        s.change("workbooks", s.budget, {{"owner/id", s.successor}});
        s.change("projects", s.q4, {{"owner/id", s.successor}});
        s.change("projects", s.team, {{"owner/id", s.successor}});
        s.sync({"workbooks", "projects"});
        VERIFY_HOLDS(warnings(), "may not view this content");
    }

    void anOffboardingThatLeavesTheLicenceIsOnToday() {
        UpkeepScene s;
        s.today();
        const auto rows = [&s] {
            return std::ranges::count_if(
                s.today(), [](const AgendaRow& row) { return row.title.contains("still has a licence"); });
        };
        s.server.setMishaps({refusing("^PUT .*/workbooks/", 403004)});
        const Plan plan = s.apply(s.preview("offboard", s.with({{"USER", {s.leaver}}, {"--to", {s.successor}}})));
        QCOMPARE(rows(), 1);
        QCOMPARE(rows(), 1);
        s.server.setMishaps({});
        s.resume(plan.id);
        QCOMPARE(rows(), 0);
    }

    void whatMovedOutOfAProjectDoesNotGoToItsSuccessor() {
        UpkeepScene s;
        const Plan plan = s.plan(
            "offboard", s.with({{"USER", {s.leaver}}, {"--to", {s.successor}}}).setTexts("--in", {"Team=Analyst"}));
        s.change("datasources", s.ledger, {{"project/id", s.live}});
        s.previewAndApply(plan);
        QCOMPARE(s.truth("datasources", s.ledger)["owner/id"], s.leaver);
        QCOMPARE(s.truth("users", s.leaver)["siteRole"], "Creator");
    }

    void collectionsThatCannotBeReadKeepTheUser() {
        UpkeepScene s;
        s.server.setMishaps({refusing("/collections", 403004)});
        const Plan plan =
            s.plan("offboard", s.with({{"USER", {s.leaver}}, {"--to", {s.successor}}}).setFlag("--remove", true));
        QVERIFY(plan.fallsShort);
        QCOMPARE(plan.steps.last().action(), "role");
    }

    void takingAGroupOutOfASetSaysWhoGains() {
        UpkeepScene s;
        QString outsiders;
        s.server.edit([&](Content& content) {
            outsiders = addGroup(content, "Outsiders", {s.outsider});
            content["groupsets"].find(s.cleared)->members << outsiders;
            content["projects"].find(s.live)->rules["own/groupSets/" + s.cleared + "/Read"] = "Allow";
        });
        s.sync({"groups", "group_users", "group_sets", "permissions"}, Depth::Full);
        const Plan plan =
            s.preview("group-set remove",
                      s.only("SET", Kind::GroupSet, s.cleared).setItems("GROUP", QList<Record>{s.cached(s.analysts)}));
        QCOMPARE(plan.access.value().gains, QStringList{s.outsider});
        QCOMPARE(outcome(s.apply(plan)), "done");
        const Plan deleted = s.previewAndApply(s.plan("group-set delete", s.only("SET", Kind::GroupSet, s.cleared)));
        QCOMPARE(outcome(s.undo(deleted.id)), "done done done");
        const Item remade = s.where("groupsets", "name", "Cleared").value(0);
        QCOMPARE(remade.members, QStringList{outsiders});
        QCOMPARE(s.truth("projects", s.live).rules.keys(), QStringList{"own/groupSets/" + remade.id() + "/Read"});
    }

    void halfAChangeOfAGroupSetIsUndone() {
        UpkeepScene s;
        QStringList added;
        s.server.edit([&added](Content& content) { added = {addGroup(content, "One"), addGroup(content, "Two")}; });
        s.sync({"groups"});
        s.server.setMishaps({refusing("^PUT .*/groups/" + added[1], 403004)});
        const Plan plan = s.apply(s.preview("group-set add", s.with({{"SET", {s.cleared}}, {"GROUP", added}})));
        QCOMPARE(s.truth("groupsets", s.cleared).members, QStringList({s.analysts, added[0]}));
        QCOMPARE(outcome(s.undo(plan.id)), "done");
        QCOMPARE(s.truth("groupsets", s.cleared).members, QStringList{s.analysts});
    }

    void unlicensingSaysThatWarningsMayBeMissingWhileAListIsUnread() {
        for (const QString unread : {"^GET .*/dataAlerts/", "^GET .*/flows\\?"}) {
            UpkeepScene s(Scene::Syncs::Nothing);
            const auto warning = [&s] {
                s.sync();
                return s.preview("user role", s.with({{"USER", {s.outsider}}}).setTexts("--to", {"Unlicensed"}))
                    .steps[0]
                    .warning;
            };
            s.server.setMishaps({refusing(unread, 403004)});
            VERIFY_HOLDS(warning(), "Some warnings may be missing");
            s.server.setMishaps({});
            QCOMPARE(warning(), QString());
        }
    }

    void aGroupsMinimumRoleIsSetAndWarnedOf() {
        UpkeepScene s;
        const Plan raised =
            s.previewAndApply(s.plan("group role", s.with({{"GROUP", {s.analysts}}}).setTexts("--to", {"viewer"})));
        QCOMPARE(s.truth("groups", s.analysts)["minimumSiteRole"], "Viewer");
        const Inputs unlicense = s.with({{"USER", {s.analyst, s.leaver}}}).setTexts("--to", {"Unlicensed"});
        const Plan warned = s.preview("user role", unlicense);
        VERIFY_HOLDS(warned.steps[0].warning, "Analysts will license this user again");
        VERIFY_HOLDS(warned.steps[1].warning, "owns 3 items");
        QCOMPARE(s.preview("user role", Inputs(unlicense).setFlag("--leave-groups", true)).steps[1].warning, QString());
        s.server.setMishaps({refusing("^GET .*/groups/.*/users", 403004)});
        VERIFY_HOLDS(s.preview("user role", unlicense).notes.join(' '), "may be missing");
        s.server.setMishaps({});
        QCOMPARE(outcome(s.undo(raised.id)), "done");
        QCOMPARE(s.truth("groups", s.analysts)["minimumSiteRole"], QString());
    }

    void licencesAreUnknownUntilSynced() {
        Rig rig;
        const Prices prices = parsePrices({"viewer=0.1"});
        QCOMPARE(columnOf(licencesReport(rig.database(), {}, prices), "used"), QStringList({"", "", ""}));
        rig.sync();
        const Report report = licencesReport(rig.database(), {}, prices);
        const int inactive = columnOf(report, "inactive").last().toInt();
        QVERIFY(inactive > 0);
        QCOMPARE(columnOf(report, "saving"), QStringList({"", "", QString::number(inactive / 10.0)}));
        QCOMPARE(columnOf(report, "used").last(),
                 rig.sql("SELECT count(*) FROM users WHERE site_role = 'Viewer'").first());
        VERIFY_HOLDS(errorOf([] { parsePrices({"Creator=1,5"}); }).message(), "42.50");
    }

    void freedSeatsAreThoseThatStaySmaller() {
        Scene s;
        const auto setRoles = [&s](const QMap<QString, QString>& roles) {
            for (const auto& [id, role] : roles.asKeyValueRange()) {
                s.change("users", id, {{"siteRole", role}});
            }
            s.sync({"users"});
        };
        setRoles({{s.leaver, "Creator"}, {s.successor, "Creator"}, {s.analyst, "Explorer"}, {s.outsider, "Viewer"}});
        s.database().run("UPDATE access_history SET seen_at = '2020-01-01T00:00:00Z'");
        s.database().run("UPDATE access_history_start SET since = '2020-01-01T00:00:00Z'");
        setRoles({{s.leaver, "Viewer"}, {s.successor, "Unlicensed"}, {s.analyst, "Unlicensed"}});
        s.server.edit([&](Content& content) { content.remove("users", {s.outsider}); });
        setRoles({{s.successor, "Creator"}});

        const Report report =
            freedReport(s.database(), "2021-01-01T00:00:00Z", parsePrices({"Creator=75", "Viewer=15"}, "EUR", "Month"));

        QCOMPARE(columnOf(report, "saving", {{"id", s.leaver}}), QStringList{"60"});
        QCOMPARE(columnOf(report, "saving", {{"id", s.outsider}, {"site_role", "Removed"}}), QStringList{"15"});
        QVERIFY(!columnOf(report, "name").contains(QString()));
        QCOMPARE(report.summary,
                 "3 seats freed or made cheaper. That saves 75.00 EUR a month. This excludes 1 seat with no price.");
        QVERIFY(!report.incomplete);
        QCOMPARE(Cli(s).run({"licences", "--freed-since", "2019-01-01"}).exit, 3);
    }

    void usersAreMailedAboutTheirAccountOnlyWhenThatIsAskedFor() {
        Scene s;
        s.change("users", s.analyst, {{"email", "analyst@example.com"}, {"lastLogin", "2020-03-04T00:00:00Z"}});
        s.sync({"users"});
        const QString list =
            s.file("people.csv", "kind,id\nuser," + s.analyst.toUtf8() + "\nworkbook," + s.budget.toUtf8());
        const QStringList notice{"notice", list, "--subject", "Licence", "--drafts", s.folder.filePath("drafts")};
        QVERIFY(!Cli(s).run(notice).column("user_id").contains(s.analyst));
        const Ran ran = Cli(s).run(notice + QStringList{"--users"});
        QCOMPARE(ran.column("email"), QStringList{"analyst@example.com"});
        const Mailing mailing = addressToUsers(s.database(), {{Kind::User, s.analyst}});
        VERIFY_HOLDS(mailOf({"Licence"}, mailing.letters.first()).plain, "last signed in on 2020-03-04");
    }

    void aSuccessorWhoStaysAwayIsNamed() {
        Scene s;
        const auto notes = [&s](const QString& lastLogin) {
            s.change("users", s.successor, {{"lastLogin", lastLogin}});
            return s.preview("offboard", s.with({{"USER", {s.leaver}}, {"--to", {s.successor}}}))
                .notes.filter("The successor");
        };
        VERIFY_HOLDS(notes("2020-03-04T00:00:00Z").value(0), "last signed in on 2020-03-04");
        QCOMPARE(notes(isoNow()), QStringList());
    }
};

TABWARDEN_SUITE(PeopleTest)

} // namespace tw::test

#include "peopletest.moc"
