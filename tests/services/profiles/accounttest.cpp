#include "services/profiles/profiles.h"
#include "tests/support/rig.h"
#include "tests/support/suite.h"

namespace tw::test {

class AccountTest : public QObject {
    Q_OBJECT

private slots:
    void theSitesOfAnAccountHaveOneSecretUntilOneMovesAway() {
        const Rig rig;
        const auto keychain = std::make_shared<MemorySecrets>();
        const Profiles profiles(rig.folder.filePath("config"), rig.folder.filePath("data"), keychain);
        Profile first = profiles.save({.name = "First", .connection = rig.connection});
        Profile second = first.forSite("Second", "second");
        second.connection.readOnly = true;
        second = profiles.save(second);
        const auto secretOf = [&](const char* name) {
            return runToEnd(profiles.secretsOf(profiles.named(name), {})).signIn;
        };

        first.connection.tokenName = "renewed";
        runToEnd(profiles.saveSecrets(profiles.save(first), {"new secret"}, {}));
        const Connection shared = profiles.named("Second").connection;
        QCOMPARE(shared.tokenName + ' ' + shared.site + ' ' + secretOf("Second"), "renewed second new secret");
        QVERIFY(shared.readOnly);

        first.connection.server = QUrl("https://elsewhere.example");
        first = profiles.save(first);
        QCOMPARE(secretOf("First"), QString());
        QCOMPARE(profiles.named("Second").connection.server, rig.connection.server);
        const Profile third = profiles.save(profiles.named("Second").forSite("Third", "third"));
        runToEnd(profiles.remove(second, {}));
        QCOMPARE(secretOf("Third"), "new secret");
        runToEnd(profiles.remove(third, {}));
        QVERIFY(!keychain->entries.values().contains("new secret"));
    }

    void twoSitesThatSyncAtOnceTakeTurnsWithTheToken() {
        Rig rig({.workbooks = 30, .cloud = false, .latency = Milliseconds(5)});
        const Profiles profiles(rig.folder.filePath("config"), rig.folder.filePath("data"),
                                std::make_shared<MemorySecrets>());
        // As the first release saved them: each with its own copy of the token.
        const Profile first = profiles.save({.name = "First", .connection = rig.server.connection(0)});
        const Profile second = profiles.save({.name = "Second", .connection = rig.server.connection(1)});
        Site one(first.connection, rig.secrets, rig.folder.filePath("1.db"), profiles.sharedSignIn(first));
        Site two(second.connection, rig.secrets, rig.folder.filePath("2.db"), profiles.sharedSignIn(second));
        Task<QList<StreamStatus>> syncing = syncSite(&one, {}, {});
        const QList<StreamStatus> statuses = runToEnd(syncSite(&two, {}, {}));
        QVERIFY(std::ranges::none_of(statuses + runToEnd(std::move(syncing)), &StreamStatus::isIncomplete));
        QCOMPARE(rig.requests("auth/signin").size(), 2);
    }
};

TABWARDEN_SUITE(AccountTest)

} // namespace tw::test

#include "accounttest.moc"
