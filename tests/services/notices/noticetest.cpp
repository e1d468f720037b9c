#include "services/core/httpserver.h"
#include "services/inputs/itemlist.h"
#include "services/notices/delivery.h"
#include "services/notices/letters.h"
#include "tests/support/cli.h"
#include "tests/support/colleague.h"
#include "tests/support/mailsink.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"

namespace tw::test {
namespace {

/// Three people, each with one workbook, and a file that lists those.
struct Owners : Rig {
    Owners() {
        QByteArray lines = "kind,id\n";
        server.edit([&](Content& content) {
            project = addProject(content, "Theirs");
            for (const QString& address : addresses) {
                users << addUser(content, address, "Creator");
                books << addWorkbook(content, "Of " + address, project, users.last());
                lines += "workbook," + books.last().toLatin1() + '\n';
            }
        });
        writeFile(file, lines);
        sync({"users", "projects", "workbooks"});
    }

    QStringList command(const QStringList& more = {}) const {
        return QStringList{"notice", file, "--subject", "Hello", "--send", "--yes"} + more;
    }

    const QStringList addresses{"ann@example.com", "bo@example.com", "cy@example.com"};
    QString project;
    QStringList users;
    QStringList books;
    QString file = folder.filePath("items.csv");
};

QString problemOf(const MailServer& server) {
    return errorOf([&] { runToEnd(sendToSelf(server, testMail(), {})); }).message();
}

} // namespace

class NoticeTest : public QObject {
    Q_OBJECT

private slots:
    void refusalsDoNotStopTheRestAndNobodyHearsTwice() {
        NEEDS_POSIX();
        const Owners s;
        const MailSink sink;
        Cli cli(s);
        sink.addTo(cli.environment);
        sink.behave({{s.addresses[0], "refuse"}, {s.addresses[1], "reject"}});
        const Ran first = cli.run(s.command());
        QCOMPARE(first.exit, 3);
        QCOMPARE(first.column("status"), (QStringList{"failed", "failed", "sent"}));
        VERIFY_HOLDS(first.column("detail")[0], "550 No such mailbox");
        VERIFY_HOLDS(first.column("detail")[1], "552 Mailbox full");
        sink.behave({});
        QCOMPARE(cli.run(s.command()).exit, 0);
        QCOMPARE(cli.run(s.command()).exit, 0);
        QCOMPARE(sink.recipients(), s.addresses);
        QVERIFY(sink.mail().at(0)["tls"].toBool());
        QCOMPARE(s.sql("SELECT email, status, subject FROM notices WHERE id = '" + s.books[0] + "'"),
                 QStringList{"ann@example.com|sent|Hello"});
    }

    void aKilledNoticeGoesOnWhereItStopped_data() {
        QTest::addColumn<QString>("behaviour");
        QTest::addColumn<QString>("status");
        QTest::newRow("before the content") << "stall" << "sent";
        QTest::newRow("after the content") << "swallow" << "failed";
    }

    void aKilledNoticeGoesOnWhereItStopped() {
        NEEDS_POSIX();
        QFETCH(QString, behaviour);
        QFETCH(QString, status);
        const Owners s;
        const MailSink sink;
        Cli cli(s);
        sink.addTo(cli.environment);
        sink.behave({{s.addresses[1], behaviour}});
        const auto process = cli.start(s.command());
        sink.waitForStall();
        process->kill();
        process->waitForFinished();
        sink.behave({});
        QCOMPARE(cli.run(s.command()).column("status"), (QStringList{"sent", status, "sent"}));
        QCOMPARE(sink.recipients(), s.addresses);
        QCOMPARE(cli.run(s.command({"--repeat-unknown"})).exit, 0);
        QCOMPARE(sink.recipients().size(), status == "sent" ? 3 : 4);
    }

    void noMailOrPasswordGoesOutWithoutTrustedTls() {
        NEEDS_POSIX();
        const MailSink plain(MailSink::Tls::None);
        VERIFY_HOLDS(problemOf(plain.server()), "does not offer encryption (STARTTLS)");
        const MailSink sink;
        MailServer server = sink.server();
        server.caFile = plain.server().caFile;
        VERIFY_HOLDS(problemOf(server), "not trusted");
        server = sink.server();
        server.password = "wrong";
        VERIFY_HOLDS(problemOf(server), "refused the credentials");
        QCOMPARE(plain.recipients() + sink.recipients(), QStringList());

        server = plain.server();
        server.address.setHost("127.0.0.1");
        runToEnd(sendToSelf(server, testMail(), {}));
        QCOMPARE(plain.recipients(), QStringList{server.from});
    }

    void anOwnerWhoCannotBeReachedIsReplacedByTheProjects() {
        Owners s;
        s.change("users", s.users[0], {{"siteRole", "Unlicensed"}});
        s.change("users", s.users[1], {{"name", "bo"}, {"email", "bo@example.com\nBcc: x@example.com"}});
        s.change("projects", s.project, {{"owner/id", s.users[2]}});
        s.sync({"users", "projects"});
        const QList<ItemRef> items = itemsAmong(readItemList(s.file));
        const QList<Letter> letters = addressLetters(s.database(), items + items).letters;
        QCOMPARE(letters.size(), 1);
        QCOMPARE(letters[0].address, s.addresses[2]);
        QCOMPARE(std::ranges::count(letters[0].items, Letter::Why::OwnsProject, &Letter::Item::why), 2);

        s.change("users", s.users[2], {{"siteRole", "Unlicensed"}});
        s.sync({"users"});
        QCOMPARE(summaryOf(addressLetters(s.database(), items).letters), "3 cannot be reached.");
    }

    void theSameWordsTellOnlyOfWhatIsNew() {
        NEEDS_POSIX();
        Owners s;
        const MailSink sink;
        Cli cli(s);
        sink.addTo(cli.environment);
        cli.run(s.command());
        QString later;
        s.server.edit([&](Content& content) { later = addWorkbook(content, "Later", s.project, s.users[0]); });
        s.sync({"workbooks"});
        writeFile(s.file, readFile(s.file) + "Workbook," + later.toUpper().toLatin1() + "\ncolumn,c1\n");
        QCOMPARE(cli.run(s.command()).exit, 0);
        QCOMPARE(sink.mail().size(), 4);
        QCOMPARE(sink.mail().at(3)["plain"].toString().count("Workbook:"), 1);
        VERIFY_HOLDS(sink.mail().at(3)["plain"].toString(), "Theirs/Later");
        VERIFY_HOLDS(cli.run({"notice", "-", "--subject", "S", "--send"}, "kind,id\nwrkbook,1\n").err, "Line 2");
    }

    void nobodyHearsOfAFindingThatWasAccepted() {
        const Owners s;
        const QString rows = "rule,kind,id,verdict\nstale,workbook,%1,finding\nstale,workbook,%2,accepted\n";
        writeFile(s.file, rows.arg(s.books[0], s.books[1]).toUtf8());
        const Ran ran = Cli(s).run({"notice", s.file, "--subject", "Hello", "--drafts", s.folder.filePath("drafts")});
        QCOMPARE(ran.column("user_id"), QStringList{s.users[0]});
        VERIFY_HOLDS(ran.err, "Left out: 1 row");
    }

    void aRowThatStandsForSeveralJobsNamesThemAll() {
        const QTemporaryDir folder;
        writeFile(folder.filePath("jobs.csv"), "kind,id,ids\njob,a,a|b\njob,c,\n");
        QCOMPARE(itemsAmong(readItemList(folder.filePath("jobs.csv"))),
                 (QList<ItemRef>{{Kind::Job, "a"}, {Kind::Job, "b"}, {Kind::Job, "c"}}));
    }

    void anyTextStaysTextInADraft() {
        NEEDS_POSIX();
        const QTemporaryDir folder;
        QStringList subjects;
        QStringList names;
        const auto writeOne = [&] {
            subjects << "S" + awkwardText().repeated(1 + below(9)) +
                            oneOf<QString>({"", "\r\nBcc: x@y.z", " =?utf-8?q?a?="});
            names << awkwardText() + "<img src=x>";
            const Letter letter{.name = awkwardText() + oneOf<QString>({"", "<x@y.z>, ", "\r\nCc: x@y.z"}),
                                .address = "ann@example.com",
                                .items = {{{Kind::Workbook, "1"}, names.last(), names.last()}}};
            writeFile(folder.filePath(QString::number(1000 + subjects.size()) + ".eml"),
                      encodeMail(mailOf({subjects.last(), names.last()}, letter), MailForm::Draft));
        };
        QVERIFY(holds(150, writeOne));
        const QJsonArray drafts = MailSink::readDrafts(folder.path());
        QCOMPARE(drafts.size(), subjects.size());
        for (qsizetype index = 0; index < drafts.size(); ++index) {
            const QJsonValue draft = drafts[index];
            QCOMPARE(draft["headers"].toArray(),
                     (QJsonArray{"X-Unsent", "To", "Subject", "MIME-Version", "Content-Type"}));
            QCOMPARE(draft["to"].toArray(), QJsonArray{"ann@example.com"});
            QCOMPARE(draft["subject"].toString(), subjects[index].simplified());
            VERIFY_HOLDS(draft["plain"].toString(), names[index].simplified());
            QVERIFY(!draft["html"].toString().contains("<img"));
            QVERIFY(draft["longest_line"].toInt() <= 998);
        }
    }

    void oauthSendsATokenAndShowsWhyItWasRefused() {
        NEEDS_POSIX();
        const HttpServer tokens({}, [](const Call& call) {
            const bool isKnown = call.body == "grant_type=client_credentials&client_id=app&client_secret=s%26cret-long&"
                                              "scope=https%3A%2F%2Foutlook.office365.com%2F.default";
            return isKnown
                       ? Response{200, R"({"expires_in":3599,"access_token":")" + call.path.mid(1).toLatin1() + R"("})"}
                       : Response{401, R"({"error_description":"AADSTS7000215: wrong-secret is invalid."})"};
        });
        const MailSink sink;
        MailServer server = sink.server();
        server.clientId = "app";
        server.password = "wrong-secret";
        server.tokenAddress = QString("http://127.0.0.1:%1/stale-token").arg(tokens.port());
        VERIFY_HOLDS(problemOf(server), "AADSTS7000215");
        QVERIFY(!problemOf(server).contains("wrong-secret"));
        server.password = "s&cret-long";
        VERIFY_HOLDS(problemOf(server), "535 5.7.3 Not taken");
        QVERIFY(!problemOf(server).contains("dXNlcj1tYWlsZXIB"));
        server.tokenAddress.setPath("/good-token");
        runToEnd(sendToSelf(server, testMail(), {}));
        QCOMPARE(sink.recipients(), QStringList{server.from});
        server.tokenAddress.setHost("tokens.example");
        VERIFY_HOLDS(errorOf([&] { validate(server); }).message(), "https://");
    }
};

TABWARDEN_SUITE(NoticeTest)

} // namespace tw::test

#include "noticetest.moc"
