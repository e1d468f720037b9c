#include "services/profiles/profiles.h"
#include "services/tableau/listing.h"
#include "services/tableau/sitecalls.h"
#include "tests/support/listener.h"
#include "tests/support/nginx.h"
#include "tests/support/rig.h"
#include "tests/support/suite.h"

namespace tw::test {
namespace {

QString greeting(const Rig& rig) {
    Session session(rig.connection, rig.secrets);
    return runToEnd(testConnection(&session, {}));
}

Error failure(const Rig& rig) {
    return errorOf([&rig] { greeting(rig); });
}

} // namespace

class SessionTest : public QObject {
    Q_OBJECT

private slots:
    void signsInEachWay() {
        Rig rig;
        for (const auto method : {SignInMethod::Token, SignInMethod::Password, SignInMethod::ConnectedApp}) {
            rig.connection.method = method;
            QCOMPARE(greeting(rig),
                     "Signed in as admin@larkspur.example (Site administrator creator), with API version 3.30.");
        }
    }

    void givesEachFailureItsOwnAdvice() {
        Rig rig;
        rig.connection.site = "elsewhere";
        VERIFY_HOLDS(failure(rig).message(), "does not know the site “elsewhere”");
        rig.connection = rig.server.connection();
        rig.secrets.signIn = "wrong-secret";
        VERIFY_HOLDS(failure(rig).message(), "expired");
        rig.server.setMishaps({gatewayPage("serverinfo", 404)});
        COMPARE_ENUM(failure(rig).fault(), Fault::NotTableau);
        rig.connection.server = Listener().url();
        COMPARE_ENUM(failure(rig).fault(), Fault::Unreachable);
    }

    void plainHttpOffLoopbackNeedsConsent() {
        Connection connection{.server = QUrl("http://tableau.invalid"), .tokenName = "t"};
        VERIFY_HOLDS(errorOf([&] { validate(connection); }).message(), "unencrypted");
        connection.allowHttp = true;
        QVERIFY_THROWS_NO_EXCEPTION(validate(connection));
    }

    void aRefusedSignInIsNotRepeatedOrEchoed() {
        Rig rig;
        rig.server.setMishaps(
            {{.match = "signin", .answer = demo::refusalAnswer({403000, "Bad " + rig.secrets.signIn}), .times = 9}});
        VERIFY_HOLDS(errorOf([&] { rig.sync(); }).message(), "Bad [secret]");
        errorOf([&] { rig.sync(); });
        QCOMPARE(rig.requests("signin").size(), 1);
    }

    void trustsOnlyTheGivenAuthority() {
        NEEDS_POSIX();
        const QTemporaryDir folder;
        makeCertificate(folder.filePath("ours"));
        makeCertificate(folder.filePath("other"), "DNS:other.invalid");
        Rig rig(
            {.workbooks = 1, .certificateFile = folder.filePath("ours.pem"), .keyFile = folder.filePath("ours.key")});
        VERIFY_HOLDS(failure(rig).message(), "CA file");
        rig.connection.caFile = folder.filePath("other.pem");
        COMPARE_ENUM(failure(rig).fault(), Fault::Tls);
        rig.connection.caFile = folder.filePath("ours.key");
        VERIFY_HOLDS(failure(rig).message(), "No certificate can be read");
        QCOMPARE(rig.requests(), QStringList());

        rig.connection.caFile = folder.filePath("bundle.pem");
        writeFile(rig.connection.caFile, QByteArray("Our authorities\n" + readFile(folder.filePath("other.pem")) +
                                                    readFile(folder.filePath("ours.pem")))
                                             .replace("\n", "\r\n"));
        VERIFY_HOLDS(greeting(rig), "Signed in");

        Rig misnamed(
            {.workbooks = 1, .certificateFile = folder.filePath("other.pem"), .keyFile = folder.filePath("other.key")});
        misnamed.connection.caFile = rig.connection.caFile;
        VERIFY_HOLDS(failure(misnamed).message(), "for another name");

        makeCertificate(folder.filePath("old"), "IP:127.0.0.1", -1);
        Rig expired(
            {.workbooks = 1, .certificateFile = folder.filePath("old.pem"), .keyFile = folder.filePath("old.key")});
        expired.connection.caFile = folder.filePath("old.pem");
        VERIFY_HOLDS(failure(expired).message(), "expired on");
        QVERIFY(!failure(expired).message().contains("CA file"));
    }

    void usesTheSystemProxy() {
        if (QSysInfo::kernelType() != "linux") {
            QSKIP("Only on Linux is the system's proxy in the environment.");
        }
        Listener proxy("HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n");
        qputenv("http_proxy", proxy.url().toEncoded());
        const auto restore = qScopeGuard([] { qunsetenv("http_proxy"); });
        Session session({.server = QUrl("http://tableau.invalid"), .tokenName = "t", .allowHttp = true}, {"secret"});
        COMPARE_ENUM(errorOf([&] { runToEnd(session.open({})); }).fault(), Fault::NotTableau);
        QCOMPARE(proxy.lines, QStringList{"GET http://tableau.invalid/api/2.4/serverinfo HTTP/1.1"});
    }

    void aProfilesProxyIsUsedAndNamedWhenItFails_data() {
        QTest::addColumn<QByteArray>("reply");
        QTest::newRow("denies") << QByteArray("HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n");
        QTest::newRow("wants a login") << QByteArray(
            "HTTP/1.1 407 No\r\nProxy-Authenticate: Basic realm=x\r\nContent-Length: 0\r\n\r\n");
        QTest::newRow("cannot connect") << QByteArray("HTTP/1.1 503 No\r\nContent-Length: 0\r\n\r\n");
    }

    void aProfilesProxyIsUsedAndNamedWhenItFails() {
        QFETCH(QByteArray, reply);
        const Listener proxy(reply);
        Session session({.server = QUrl("https://tableau.invalid"), .tokenName = "t", .proxy = proxy.url()},
                        {"secret"});
        VERIFY_HOLDS(errorOf([&] { runToEnd(session.open({})); }).message(), "the proxy " + proxy.url().authority());
        QCOMPARE(proxy.lines.value(0), "CONNECT tableau.invalid:443 HTTP/1.1");
        VERIFY_HOLDS(errorOf([] { parseProxy("me:hidden@proxy.invalid:3128"); }).message(), "cannot hold a password");
    }

    void aWriteWhoseConnectionDropsIsSentOnce_data() {
        QTest::addColumn<QByteArray>("body");
        QTest::newRow("POST") << QByteArray("<tsRequest/>");
        QTest::newRow("PUT") << QByteArray("<tsRequest/>");
        QTest::newRow("DELETE") << QByteArray();
    }

    void aWriteWhoseConnectionDropsIsSentOnce() {
        QFETCH(QByteArray, body);
        Listener silent;
        Transport transport(Route{});
        const Request request{.method = QTest::currentDataTag(), .body = body, .isWrite = true};
        COMPARE_ENUM(errorOf([&] { runToEnd(transport.send(silent.url(), request)); }).fault(), Fault::Broken);
        QCOMPARE(silent.lines.size(), 1);
    }

    void aWriteIsNotSentOnAConnectionThatHasBeenIdle() {
        // It answers one request on each connection, and hangs up on the next.
        QTcpServer server;
        server.listen(QHostAddress::LocalHost);
        connect(&server, &QTcpServer::newConnection, &server, [&server] {
            QTcpSocket* socket = server.nextPendingConnection();
            connect(socket, &QTcpSocket::readyRead, socket, [socket, answered = false]() mutable {
                socket->readAll();
                if (std::exchange(answered, true)) {
                    socket->abort();
                } else {
                    socket->write("HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok");
                }
            });
        });
        const QUrl url(QString("http://127.0.0.1:%1").arg(server.serverPort()));
        Transport transport(Route{});
        QCOMPARE(runToEnd(transport.send(url, {})).body, "ok");
        QTest::qWait(4000);
        QCOMPARE(runToEnd(transport.send(url, {.method = "DELETE", .isWrite = true})).body, "ok");
    }

    void followsNoRedirectToAnotherOrigin() {
        Rig rig;
        Listener elsewhere;
        rig.server.setMishaps(
            {{.match = "/users", .answer = {.status = 302, .headers = {{"Location", elsewhere.url().toEncoded()}}}}});
        COMPARE_ENUM(failure(rig).fault(), Fault::Redirected);
        QCOMPARE(elsewhere.lines, QStringList());
    }

    void refusesAReplyPastTheSizeLimit() {
        Rig rig;
        rig.server.setMishaps({{.match = "/users", .answer = {.body = QByteArray(maxReplyBytes + 1, ' ')}}});
        VERIFY_HOLDS(failure(rig).message(), "limit of 64 MB");
        QCOMPARE(rig.requests("/users").size(), 1);
    }

    void anExpiredSessionCostsOneSignIn() {
        Rig rig;
        rig.server.setMishaps({{.match = "connections", .kind = Mishap::Kind::Expire, .after = 3}});
        QCOMPARE(rig.sync(), QStringList());
        QCOMPARE(rig.requests("signin").size(), 2);
    }

    void advisesASecondTokenWhenOneIsFoughtOver() {
        Rig rig;
        rig.server.setMishaps({{.match = "/users", .kind = Mishap::Kind::Expire, .times = 100}});
        VERIFY_HOLDS(failure(rig).message(), "second token");
        QVERIFY(rig.requests("signin").size() <= 5);
    }

    void aMissingScopeIsReportedNotLoopedOn() {
        Rig rig;
        rig.connection.method = SignInMethod::ConnectedApp;
        rig.connection.scopes = {"tableau:users:read"};
        rig.reopen();
        QCOMPARE(rig.sync({"users", "jobs"}), QStringList{"jobs: failed"});
        VERIFY_HOLDS(statusOf(rig.database(), stream(Kind::Job)).detail, "scope is missing");
        QCOMPARE(rig.requests("signin").size(), 2);
    }

    void twoClientsOfAProfileShareOneSignIn() {
        Rig rig;
        const Profiles profiles(rig.folder.path(), rig.folder.path(), std::make_shared<MemorySecrets>());
        const Profile profile = profiles.save({.name = "p", .connection = rig.connection});
        Session window(rig.connection, rig.secrets, profiles.sharedSignIn(profile));
        Session script(rig.connection, rig.secrets, profiles.sharedSignIn(profile));
        for (int round = 0; round < 2; ++round) {
            for (Session* each : {&window, &script, &window}) {
                runToEnd(testConnection(each, {}));
                runToEnd(each->close());
            }
            QCOMPARE(rig.requests("auth/").size(), 1);
            rig.server.setMishaps({{.match = "/users", .kind = Mishap::Kind::Expire}});
        }
    }

    void waitsOutAThrottleAndCanBeCancelledInIt() {
        Rig rig;
        rig.server.setMishaps({throttling("/users", "1")});
        greeting(rig);
        auto log = rig.server.takeLog();
        log.removeIf([](const auto& each) { return !each.line.contains("/users"); });
        QCOMPARE(log.size(), 2);
        QVERIFY(log[1].milliseconds - log[0].milliseconds >= 999);

        rig.server.setMishaps({throttling("/users", "3000")});
        std::stop_source stop;
        QDateTime shown;
        Session& session = rig.site->session();
        connect(&session.transport(), &Transport::throttled, this, [&](const QDateTime& until) {
            shown = until;
            stop.request_stop();
        });
        COMPARE_ENUM(errorOf([&] { runToEnd(testConnection(&session, stop.get_token())); }).fault(), Fault::Cancelled);
        QVERIFY(shown > QDateTime::currentDateTimeUtc().addSecs(2900));
    }

    void listsTheSitesOfAServerOnly() {
        Rig server({.workbooks = 1, .cloud = false});
        QCOMPARE(runToEnd(listSites(&server.site->session(), {})).last().contentUrl, "larkspur-test");
        Rig cloud;
        VERIFY_HOLDS(errorOf([&] { runToEnd(listSites(&cloud.site->session(), {})); }).message(),
                     "does not list its sites");
    }
};

TABWARDEN_SUITE(SessionTest)

} // namespace tw::test

#include "sessiontest.moc"
