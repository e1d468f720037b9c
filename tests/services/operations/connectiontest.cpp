#include "services/core/text.h"
#include "services/engine/journal.h"
#include "services/operations/catalog/catalog.h"
#include "services/operations/catalog/followups.h"
#include "services/operations/connections/aftermath.h"
#include "services/questions/logins.h"
#include "services/retiring/reclaiming.h"
#include "tests/support/suite.h"
#include "tests/support/upkeepscene.h"

#include <QDir>

namespace tw::test {

const QString goodPassword = "n3w <&> Kq7vXz2";
const QString connectionWrites = "^PUT .*/connections/";

Inputs triedOnLedger(const QString& password) {
    return UpkeepScene::rotation(password).setTexts("--trial", {"Ledger"});
}

class ConnectionTest : public QObject {
    Q_OBJECT

private slots:
    void aWrongPasswordStopsAtTheTrialAndResumeTriesAgain() {
        UpkeepScene s;
        s.requests();
        const Plan wrong = s.previewAndApply(s.plan("connection update", triedOnLedger("typo")));
        QCOMPARE(outcome(wrong), "failed failed failed skipped");
        QCOMPARE(s.requests(connectionWrites).size(), 1);
        VERIFY_HOLDS(wrong.steps[1].reason, "Login failed");

        Inputs again = Inputs().setTexts("PLAN_ID", {wrong.id});
        VERIFY_HOLDS(errorOf([&] { s.plan("resume", again.setTexts(secretInput, {""})); }).message(),
                     "TABWARDEN_DB_PASSWORD");
        const Plan right = s.previewAndApply(s.plan("resume", again.setTexts(secretInput, {goodPassword})));
        QCOMPARE(outcome(right), "done done done skipped");
        QCOMPARE(idsOf(failingItemsOf(s.database(), right)), QStringList{s.budget});
        for (const QFileInfo& file : QDir(s.folder.path()).entryInfoList(QDir::Files)) {
            QVERIFY2(!readFile(file.filePath()).contains("Kq7vXz2"), qPrintable(file.fileName()));
        }
    }

    void aConnectionSwitchedWithoutANewModificationTimeGetsThePassword() {
        UpkeepScene s;
        const auto setAccount = [&s](const QString& account) {
            s.server.edit([&](Content& content) {
                content["workbooks"].find(s.budget)->connections[0].fields["userName"] = account;
            });
        };
        setAccount("svc_old");
        s.sync({"workbook_connections"}, Depth::Full);
        setAccount("svc_books");
        const Inputs inputs = triedOnLedger(goodPassword).setTexts("--user", {"svc_books"});
        const Plan plan = runToEnd(planForPreview(s.site.get(), catalog()["connection update"], inputs, {}));
        QCOMPARE(plan.steps[2].item.id, s.budget);
        QCOMPARE(outcome(s.previewAndApply(plan)), "done done done skipped");
    }

    void onALargeSiteThePreviewIsProvisionalAndCannotBeApplied() {
        UpkeepScene s;
        QString switched;
        s.server.edit([&](Content& content) {
            for (int count = 0; count < 60; ++count) {
                Item source = *content["datasources"].find(s.ledger);
                source.connections[0].fields.insert({{"id", demo::newLuid()}, {"serverAddress", "other.example"}});
                source.fields.insert({{"id", demo::newLuid()}, {"name", QString("Other %1").arg(count)}});
                switched = content["datasources"].add(source).id();
            }
        });
        s.sync({"datasources", "datasource_connections"});
        s.connection.parallel = 1;
        s.reopen();
        const auto moveTo = [&](const QString& host) {
            s.server.edit([&](Content& content) {
                content["datasources"].find(switched)->connections[0].fields["serverAddress"] = host;
            });
        };
        const auto previewFor = [&s](const QString& host) {
            const Inputs inputs = UpkeepScene::rotation(goodPassword).setTexts("--host", {host});
            return runToEnd(planForPreview(s.site.get(), catalog()["connection update"], inputs, {}));
        };
        moveTo("db.example");
        s.requests();
        const Plan provisional = previewFor("db.example");
        QCOMPARE(s.requests("/connections"), QStringList());
        VERIFY_HOLDS(errorOf([&] { s.apply(provisional); }).message(), "provisional");
        QCOMPARE(s.requests(connectionWrites), QStringList());
        QCOMPARE(s.previewAndApply(runToEnd(provisional.makeFinal({}))).steps.size(), provisional.steps.size() + 1);
        QCOMPARE(s.requests("^PUT .*/" + switched).size(), 1);

        // "No connection matches" is never said on the word of the cache.
        moveTo("new.example");
        const Plan only = previewFor("new.example");
        QVERIFY(!only.makeFinal);
        QCOMPARE(only.steps.first().item.id, switched);
    }

    void aPlanThatCouldNotReadAnItemNamesItEvenWhenResumed() {
        UpkeepScene s;
        s.server.setMishaps({refusing("^GET .*/" + s.forecast + "/connections", 403004)});
        const Plan applied = s.previewAndApply(s.plan("connection update", triedOnLedger(goodPassword)));
        VERIFY_HOLDS(followUpsOf(s.database(), applied).first().text, "1 item could not be read: “Forecast”");
        QVERIFY(summarizePlans(s.database(), catalog().types).first().mayLackSteps);
        const Plan resumed = s.resume(applied.id);
        QVERIFY(resumed.fallsShort);
        VERIFY_HOLDS(resumed.notes.join(' '), "“Forecast”");
    }

    void anItemThatIsDeletedWhileConnectionsAreReadIsLeftOut() {
        UpkeepScene s;
        s.server.setMishaps({{.match = "^GET .*/" + s.ledger + "/connections",
                              .kind = Mishap::Kind::Edit,
                              .edit = [&s](Content& content) { content.remove("datasources", {s.ledger}); }}});
        const Plan plan = s.plan("connection update", UpkeepScene::rotation(goodPassword));
        QCOMPARE(outcome(s.previewAndApply(plan)), "done done skipped");
    }

    void aChangeOfOwnerDropsOnlyThePasswordsThatItsPreviewNamed() {
        UpkeepScene s;
        const auto embed = [&s](const QString& account, const QString& isEmbedded) {
            s.server.edit([&](Content& content) {
                content["workbooks"].find(s.budget)->connections[0].fields.insert(
                    {{"userName", account}, {"embedPassword", isEmbedded}});
            });
        };
        const Inputs inputs = s.with({{"ID", {s.budget}}, {"--to", {s.successor}}});
        embed("svc_books", "false");
        s.sync({"workbook_connections"}, Depth::Full);
        embed("svc_new", "true");
        const Plan plan = s.preview("owner", inputs);
        VERIFY_HOLDS(plan.steps.first().warning, "svc_new");

        embed("svc_newer", "true");
        const Plan applied = s.apply(plan);
        QCOMPARE(outcome(applied), "conflict");
        VERIFY_HOLDS(applied.steps.first().reason, "svc_newer");
        QCOMPARE(s.truth("workbooks", s.budget).connections[0]["embedPassword"], "true");
        QCOMPARE(outcome(s.apply(s.preview("owner", inputs))), "done");
    }

    void aChangeOfOwnerNamesTheCredentialsOfAnyConnection() {
        UpkeepScene s;
        s.server.edit([&](Content& content) {
            content["workbooks"].find(s.budget)->connections[0].fields["type"] = "sqlproxy";
            content["workbooks"].find(s.forecast)->connections[0].fields["type"] = "excel-direct";
        });
        const Plan plan = s.preview("owner", s.with({{"ID", {s.budget, s.forecast}}, {"--to", {s.successor}}}));
        VERIFY_HOLDS(plan.steps[0].warning, "published data source");
        VERIFY_HOLDS(plan.steps[1].warning, "svc_books");
    }

    void anOwnerIsNotChangedWhileThePasswordsAtStakeAreUnknown() {
        UpkeepScene s(Scene::Syncs::Nothing);
        s.sync({"users", "projects", "workbooks"});
        s.server.setMishaps({refusing("^GET .*/connections", 403004)});
        const Inputs inputs = s.with({{"ID", {s.budget}}, {"--to", {s.successor}}});
        const Plan later = s.preview("owner", inputs);
        QCOMPARE(outcome(s.apply(s.preview("owner", inputs))), "failed");
        s.server.setMishaps({});
        QCOMPARE(outcome(s.apply(later)), "conflict");
        QCOMPARE(s.truth("workbooks", s.budget).connections[0]["embedPassword"], "true");
    }

    void unlicensingWarnsOfContentThatCameToTheUserSinceTheSync() {
        UpkeepScene s;
        s.change("workbooks", s.budget, {{"owner/id", s.analyst}});
        const Plan plan = s.preview("user role", s.with({{"USER", {s.analyst}}}).setTexts("--to", {"Unlicensed"}));
        VERIFY_HOLDS(plan.steps.first().warning, "This user owns 1 item");
    }

    void whatAUserOwnsIsUnknownWithoutTheVirtualConnections() {
        UpkeepScene s;
        s.sync({"flows"});
        QCOMPARE(Stakes(s.database()).owns(s.outsider), 0);
        s.server.setMishaps({refusing("^GET .*/virtualConnections", 403004)});
        s.sync({"virtual_connections"});
        QVERIFY(Stakes(s.database()).owns(s.outsider).isNull());
    }

    void aVirtualConnectionOfAnUnknownOwnerIsWarnedOfToo() {
        UpkeepScene s;
        Record lake = s.all("virtual_connections").first();
        lake.set(field::ownerId, QVariant());
        const Plan plan = s.preview("owner", s.with({{"--to", {s.successor}}}).setItems("ID", QList<Record>{lake}));
        VERIFY_HOLDS(plan.steps.first().warning, "Tableau drops its embedded credentials");
    }

    void aRefreshFromBeforeTheChangeIsNoTrial() {
        UpkeepScene s;
        s.server.edit([&](Content& content) {
            content["jobs"]
                .add({.fields = {{"id", demo::newLuid()},
                                 {"status", "Success"},
                                 {"jobType", "refresh_extracts"},
                                 {"createdAt", isoNow()},
                                 {"endedAt", isoNow()}}})
                .reads = s.ledger;
        });
        s.server.setMishaps({{.match = "^POST .*/(refresh|runNow)", .kind = Mishap::Kind::Drop}});
        QCOMPARE(outcome(s.previewAndApply(s.plan("connection update", triedOnLedger("typo")))),
                 "failed failed failed skipped");
    }

    void aPortInTheAddressMovesWithTheHost() {
        UpkeepScene s;
        s.server.edit([&](Content& content) {
            content["datasources"].find(s.ledger)->connections[0].fields.insert(
                {{"serverAddress", "db.example,1433"}, {"serverPort", ""}});
        });
        s.sync({"datasource_connections"}, Depth::Full);
        const Inputs inputs = UpkeepScene::rotation(goodPassword).setTexts("--port", {"1433"});
        const auto moved = [&](const QString& option, const QString& value) {
            s.previewAndApply(s.plan("connection update", Inputs(inputs).setTexts(option, {value})));
            return s.truth("datasources", s.ledger).connections[0]["serverAddress"];
        };
        QCOMPARE(moved("--to-host", "DB.EXAMPLE"), "DB.EXAMPLE,1433");
        QCOMPARE(moved("--to-port", "1500"), "DB.EXAMPLE,1500");
    }

    void aResumedPlanDoesNotTrustAnEarlierTrial() {
        UpkeepScene s;
        s.server.setMishaps({refusing("^PUT .*/workbooks/.*/connections/", 403004)});
        const Plan first = s.previewAndApply(s.plan("connection update", triedOnLedger(goodPassword)));
        QCOMPARE(outcome(first), "done done failed skipped");
        s.server.setMishaps({});
        s.requests();
        const Inputs typo = Inputs().setTexts("PLAN_ID", {first.id}).setTexts(secretInput, {"typo"});
        QCOMPARE(outcome(s.previewAndApply(s.plan("resume", typo))), "failed failed failed skipped");
        QCOMPARE(s.requests("^PUT .*/workbooks/"), QStringList());
    }

    void aLostReplyIsFollowedByTheSamePasswordAgain() {
        UpkeepScene s;
        s.server.setMishaps({{.match = connectionWrites, .kind = Mishap::Kind::Drop}});
        s.requests();
        const Inputs inputs = UpkeepScene::rotation(goodPassword).setFlag("--no-trial", true);
        QCOMPARE(outcome(s.previewAndApply(s.plan("connection update", inputs))), "done skipped done");
        QCOMPARE(s.requests(connectionWrites).size(), 3);
    }

    void aLoginThatSomeoneChangedIsLeftAlone_data() {
        QTest::addColumn<QString>("key");
        QTest::addColumn<QString>("value");
        QTest::newRow("another account") << "userName" << "theirs";
        QTest::newRow("OAuth") << "authenticationType" << "oauth";
        QTest::newRow("no longer embedded") << "embedPassword" << "false";
        QTest::newRow("published again") << "id" << "new";
    }

    void aLoginThatSomeoneChangedIsLeftAlone() {
        QFETCH(QString, key);
        QFETCH(QString, value);
        UpkeepScene s;
        const Plan plan = s.plan("connection update", triedOnLedger(goodPassword));
        s.server.edit(
            [&](Content& content) { content["workbooks"].find(s.budget)->connections[0].fields[key] = value; });
        QCOMPARE(outcome(s.previewAndApply(plan)), "done done conflict skipped");
    }

    void movingAHostNeedsThePasswordAndSoDoesItsUndo() {
        UpkeepScene s;
        const auto host = [&s] { return s.truth("datasources", s.ledger).connections[0]["serverAddress"]; };
        VERIFY_HOLDS(errorOf([&] {
                         s.plan("connection update", UpkeepScene::rotation({}).setTexts("--to-host", {"new"}));
                     }).message(),
                     "would drop");
        const Plan moved = s.previewAndApply(
            s.plan("connection update", UpkeepScene::rotation(goodPassword).setTexts("--to-host", {"new"})));
        QCOMPARE(host(), "new");
        const Plan undo = s.undoOf(moved.id);
        QVERIFY(!undo.fallsShort);
        QCOMPARE(outcome(s.previewAndApply(withSecret(undo, missingSecrets(undo).first(), "the old one"))),
                 "done done");
        QCOMPARE(host(), "DB.example");
        QCOMPARE(s.truth("datasources", s.ledger).connections[0]["embedPassword"], "true");
    }

    void whatANewOwnerDroppedIsEmbeddedAgainButNothingElse() {
        UpkeepScene s;
        const Plan handed = s.previewAndApply(s.plan("owner", s.with({{"ID", {s.ledger}}, {"--to", {s.successor}}})));
        const QList<DroppedLogin> dropped = loginsDroppedBy(s.database(), handed);
        QCOMPARE(shellText({dropped.value(0).command}),
                 "tabwarden-cli connection update --host DB.example --port 5432 --user svc_books --password-stdin");
        s.server.edit([&](Content& content) {
            content["workbooks"].find(s.budget)->connections[0].fields["embedPassword"] = "false";
        });
        s.sync({"datasource_connections", "workbook_connections"}, Depth::Full);
        QCOMPARE(outcome(s.previewAndApply(s.plan("connection update", UpkeepScene::rotation(goodPassword)))),
                 "done done skipped skipped");
        QCOMPARE(s.truth("datasources", s.ledger).connections[0]["embedPassword"], "true");
        QCOMPARE(s.truth("workbooks", s.budget).connections[0]["embedPassword"], "false");
    }

    void loginsAreGroupedWithWhatFailsAndWhoseTheyAre() {
        UpkeepScene s;
        s.server.edit([&](Content& content) {
            content["workbooks"].find(s.forecast)->connections[0].fields["userName"] = "CORP\\leaver";
        });
        s.sync({"workbook_connections"}, Depth::Full);
        const Report report = loginsReport(s.database());
        QCOMPARE(columnOf(report, "used_by", {{"account", "svc_books"}}), QStringList{"1 workbook, 1 data source"});
        QCOMPARE(columnOf(report, "failing", {{"account", "svc_books"}}), QStringList{"2"});
        QCOMPARE(columnOf(report, "personal", {{"host", "db.example"}}), QStringList({"", "Leaver"}));
    }

    void aPasswordIsForOneAccountOnOneHost() {
        for (const char* key : {"userName", "serverAddress"}) {
            UpkeepScene s;
            Item other = s.truth("workbooks", s.budget).connections[0];
            other.fields[key] = "other";
            s.server.edit([&](Content& content) { content["workbooks"].find(s.forecast)->connections = {other}; });
            s.sync({"workbook_connections"}, Depth::Full);
            const Inputs byAccount = Inputs().setTexts("--user", {"svc_books"}).setTexts(secretInput, {goodPassword});
            const Inputs inputs = other["userName"] == "other" ? UpkeepScene::rotation(goodPassword) : byAccount;
            VERIFY_HOLDS(errorOf([&] { s.plan("connection update", inputs); }).message(), "one account on one host");
        }
    }

    void anOldChangeOfOwnerIsNoLeaveToEmbed() {
        UpkeepScene s;
        s.previewAndApply(s.plan("owner", s.with({{"ID", {s.ledger}}, {"--to", {s.successor}}})));
        QCOMPARE(loginsDroppedEarlier(s.database()).keys(), QStringList{s.ledger});
        s.database().run("UPDATE journal_rows SET updated_at = ?",
                         {isoTime(QDateTime::currentDateTimeUtc().addDays(-8))});
        QCOMPARE(loginsDroppedEarlier(s.database()).keys(), QStringList());
    }

    void theTrialOfAnIncrementalExtractRunsItsTask() {
        UpkeepScene s;
        s.requests();
        s.previewAndApply(s.plan("connection update", triedOnLedger(goodPassword)));
        const QStringList refreshes = s.requests("^POST .*/(refresh|runNow)");
        QCOMPARE(refreshes.size(), 1);
        VERIFY_HOLDS(refreshes[0], s.task + "/runNow");
    }

    void undoingAChangeOfOwnerOffersThePasswordAgain() {
        UpkeepScene s;
        const Plan plan = s.plan("owner", s.with({{"ID", {s.ledger}}, {"--to", {s.successor}}}));
        const Plan handed =
            s.previewAndApply(withLoginEntered(plan, loginsDroppedBy(s.database(), plan).first(), goodPassword));
        const Plan undo = s.undoOf(handed.id);
        QCOMPARE(undo.steps.size(), 1);
        QCOMPARE(loginsDroppedBy(s.database(), undo).size(), 1);
        QCOMPARE(loginsDroppedBy(s.database(), s.previewAndApply(undo)).size(), 1);
    }
};

TABWARDEN_SUITE(ConnectionTest)

} // namespace tw::test

#include "connectiontest.moc"
