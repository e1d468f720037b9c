#include "services/profiles/profiles.h"
#include "services/tableau/sitecalls.h"
#include "tests/support/cli.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QDirIterator>

namespace tw::test {

class KeychainTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        if (!qEnvironmentVariableIsSet("TABWARDEN_TEST_KEYRING")) {
            QSKIP("This needs a keyring of its own: run it through ctest, on Linux.");
        }
    }

    void keepsAndForgetsASecret() {
        Keychain keychain;
        QCOMPARE(runToEnd(keychain.read("key", {})), "");
        runToEnd(keychain.write("key", "sécret <&>", {}));
        QCOMPARE(runToEnd(keychain.read("key", {})), "sécret <&>");
        runToEnd(keychain.write("key", {}, {}));
        QCOMPARE(runToEnd(keychain.read("key", {})), "");
    }

    void theWindowAndTheCommandLineShareASignIn() {
        Rig rig;
        Cli cli(rig);
        cli.environment.remove("TABWARDEN_TOKEN_SECRET");
        QCOMPARE(cli.run({"profile", "add", "prod"}, QByteArray(demo::secret) + '\n').exit, 0);
        cli.options << "--profile" << "prod";
        QCOMPARE(cli.run({"sync", "--only", "users"}).exit, 0);

        const Profiles profiles(rig.folder.filePath("config"), rig.folder.path(), std::make_shared<Keychain>());
        const Profile profile = profiles.named("PROD");
        Session window(profile.connection, runToEnd(profiles.secretsOf(profile, {})), profiles.sharedSignIn(profile));
        runToEnd(testConnection(&window, {}));
        QCOMPARE(cli.run({"profile", "test"}).exit, 0);
        QCOMPARE(rig.requests("auth/").size(), 1);

        for (QDirIterator files(rig.folder.path(), QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
            const QByteArray bytes = readFile(files.next());
            QVERIFY2(!bytes.contains(demo::secret) && !bytes.contains("demo-session-"), qPrintable(files.filePath()));
        }
        QCOMPARE(cli.run({"profile", "remove", "prod"}).exit, 0);
        QCOMPARE(runToEnd(profiles.secretsOf(profile, {})).signIn, "");
    }
};

TABWARDEN_SUITE(KeychainTest)

} // namespace tw::test

#include "keychaintest.moc"
