#include "services/operations/tags/tags.h"
#include "services/tableau/refusal.h"
#include "services/tableau/sitecalls.h"
#include "tests/support/cli.h"
#include "tests/support/nginx.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"

namespace tw::test {
namespace {

void goThrough(Rig& rig, const Nginx& nginx) {
    rig.connection.server = nginx.url();
    rig.connection.caFile = nginx.caFile();
    rig.reopen();
}

Cli cliThrough(const Rig& rig, const Nginx& nginx) {
    Cli cli(rig);
    cli.environment.insert("TABWARDEN_SERVER", nginx.url().toString());
    cli.environment.insert("TABWARDEN_CA_FILE", nginx.caFile());
    return cli;
}

} // namespace

class GatewayTest : public QObject {
    Q_OBJECT

private slots:
    void syncsAndAppliesBehindARateLimit() {
        if (!Nginx::isInstalled()) {
            QSKIP("nginx is not installed.");
        }
        Rig rig({.workbooks = 60, .listLag = {}});
        const Nginx nginx(rig.connection.server, "limit_req zone=pace burst=3 nodelay;");
        goThrough(rig, nginx);
        QCOMPARE(rig.sync({"projects", "users", "workbooks", "workbook_connections"}), QStringList());
        const qsizetype refusedInSync = nginx.answered(503);
        // A new session, which has yet to learn the pace.
        rig.reopen();
        const Plan plan = rig.apply(planAddTags(rig.all("workbooks"), {"paced"}));
        QCOMPARE(outcome(plan), QStringList(60, "done").join(' '));
        QVERIFY(refusedInSync > 0 && nginx.answered(503) > refusedInSync);
        QCOMPARE(rig.requests("^PUT").size(), 60);
    }

    void publishesInChunksThatTheGatewayTakes() {
        if (!Nginx::isInstalled()) {
            QSKIP("nginx is not installed.");
        }
        Scene s;
        const Nginx nginx(s.connection.server, "client_max_body_size 1m;");
        goThrough(s, nginx);
        const QByteArray bytes = workbookFile({"Totals"}, QString(5 << 20, 'x'));
        const Ran ran = cliThrough(s, nginx).run({"publish", s.file("Large.twb", bytes), "--project", s.live, "--yes"});
        QVERIFY2(ran.exit == 0, qPrintable(ran.err));
        QVERIFY(s.truth("workbooks", ran.column("id").first()).revisions == QByteArrayList{bytes});
        QCOMPARE(nginx.answered(413), 3);
    }

    void showsAClientCertificateInEitherForm() {
        if (!Nginx::isInstalled()) {
            QSKIP("nginx is not installed.");
        }
        Rig rig;
        const QString stem = rig.folder.filePath("client");
        makeCertificate(stem);
        const Nginx nginx(rig.connection.server, "ssl_verify_client on; ssl_client_certificate " + stem + ".pem;");
        Cli cli = cliThrough(rig, nginx);
        VERIFY_HOLDS(cli.run({"profile", "test"}).err, "want a client certificate");
        writeFile(stem + ".both", readFile(stem + ".key") + readFile(stem + ".pem"));
        cli.environment.insert("TABWARDEN_CLIENT_CERTIFICATE", stem + ".both");
        QCOMPARE(cli.run({"profile", "test"}).exit, 0);
        QCOMPARE(QProcess::execute("openssl", {"pkcs12", "-export", "-in", stem + ".both", "-out", stem + ".pfx",
                                               "-passout", "pass:opens-it"}),
                 0);
        cli.environment.insert("TABWARDEN_CLIENT_CERTIFICATE", stem + ".pfx");
        VERIFY_HOLDS(cli.run({"profile", "test"}).err, "check its passphrase");
        cli.environment.insert("TABWARDEN_CERTIFICATE_PASSPHRASE", "opens-it");
        QCOMPARE(cli.run({"profile", "test"}).exit, 0);
    }

    void aRefusalWithNoCodeIsTheGateways_data() {
        QTest::addColumn<int>("status");
        QTest::newRow("serverinfo") << 403;
        QTest::newRow("signin") << 401;
        QTest::newRow("/users") << 401;
    }

    void aRefusalWithNoCodeIsTheGateways() {
        QFETCH(int, status);
        Rig rig;
        rig.server.setMishaps({gatewayPage(QTest::currentDataTag(), status, 99)});
        const Error error = errorOf([&] { runToEnd(testConnection(&rig.site->session(), {})); });
        VERIFY_HOLDS(error.message(), QString("HTTP %1. That is not Tableau's own answer").arg(status));
    }

    void aTurnedAwayWriteIsCheckedAgainBeforeItIsSentAgain() {
        Scene s;
        const auto rename = [&s](const QString& name) {
            return s.apply(s.plan("rename", s.with({{"ID", {s.budget}}}).setTexts("--to", {name})));
        };
        s.server.setMishaps({gatewayPage("^PUT", 503, 2)});
        QCOMPARE(outcome(rename("Ours")), "done");
        QCOMPARE(s.requests("^PUT").size(), 3);

        Mishap busy = gatewayPage("^PUT", 503);
        busy.edit = [&s](Content& content) { setFields(content, "workbooks", s.budget, {{"name", "Theirs"}}); };
        s.server.setMishaps({busy});
        QCOMPARE(outcome(rename("Ours again")), "unknown");
        QCOMPARE(s.truth("workbooks", s.budget).name(), "Theirs");
    }

    void aPageThatTimesOutIsAskedForSmaller() {
        Rig rig({.workbooks = 120});
        rig.server.setMishaps({gatewayPage(R"(/workbooks\?.*pageSize=(1000|250)&)", 504, 99)});
        QCOMPARE(rig.sync({"workbooks"}), QStringList());
        QCOMPARE(rig.all("workbooks").size(), 120);
        QCOMPARE(rig.requests("pageSize=50&").size(), 3);
    }

    void anEchoedSecretIsHiddenInEveryForm() {
        const QString secret = "s3cret+/&value=";
        Redactor redactor;
        redactor.add(secret);
        for (const QString& form : QStringList{secret, QUrl::toPercentEncoding(secret), secret.toHtmlEscaped(),
                                               secret.toUtf8().toBase64(), QString(492, '.') + secret}) {
            const QString message = refusalOf(400, demo::refusalAnswer({400000, form}).body, redactor).message();
            QVERIFY2(!message.contains("s3cr") && !message.contains("czNj"), qPrintable(message));
        }
    }
};

TABWARDEN_SUITE(GatewayTest)

} // namespace tw::test

#include "gatewaytest.moc"
