#include "tests/support/colleague.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"

namespace tw::test {
namespace {

Inputs importOf(const Scene& scene, const QByteArray& file) {
    return Inputs().setTexts("FILE", {scene.file("users.csv", file)});
}

} // namespace

class UserFileTest : public QObject {
    Q_OBJECT

private slots:
    void aFileThatWouldMakeTwinsOrJunkIsRefused_data() {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* name, const QByteArray& file, const QString& cause) {
            QTest::newRow(name) << file << cause;
        };
        row("cut short", "name,site_role,groups\nAnalyst,Explorer,Analysts\nLeav", "cut short");
        row("Active Directory", "Name,SamAccountName\nAnn Lee,alee\n", "directory's export");
        row("Windows-1252", "name,site_role\nM\xfcller,Viewer\n", "UTF-8");
        row("lost zeros", "name,site_role\n4711,Viewer\n", "retyped by a spreadsheet");
        row("an address for a name", "name,site_role\nann@example.com,Viewer\n", "full name or email address");
        row("cut in a name", "name\nLeaver\nAnal", "cut short in the name");
        row("cut in a group", "name,groups\nLeaver,Analy", "cut short in the name");
        row("groups with commas", "name,groups\nLeaver,\"Analysts, All Users\"\n", "Put | between them");
        row("a total", "name\nLeaver\nTotal: 1\n", "not a user name");
        row("a role and no header", "new@example.com,Creator\n", "has a site role there");
        row("wide commas", "ann，Hush-9，Ann\n", "another separator");
        row("bars", "ann|Hush-9|Ann|Viewer|none|no\n", "another separator");
    }

    void aFileThatWouldMakeTwinsOrJunkIsRefused() {
        QFETCH(QByteArray, file);
        QFETCH(QString, cause);
        Scene s;
        s.server.edit([](Content& content) {
            const QString id = addUser(content, "004711", "Viewer");
            content["users"].find(id)->fields["email"] = "ann@example.com";
        });
        const QString message = errorOf([&] { s.plan("user import", importOf(s, file)); }).message();
        VERIFY_HOLDS(message, cause);
        QVERIFY(!message.contains("Hush"));
    }

    void whatComesUnseenWithANameMakesNoTwin() {
        const Scene s;
        QCOMPARE(s.plan("user import", importOf(s, "name,groups\n\u200bAnalyst\u00a0,\u00a0Analysts\n")).steps.size(),
                 0);
    }

    void aLargePruneNeedsItsNumber() {
        const Scene s;
        Inputs inputs = importOf(s, "name\nAnalyst\n").setFlag("--prune", true);
        const auto refusal = [&] { return errorOf([&] { s.plan("user import", inputs); }).message(); };
        const int count = QRegularExpression(R"(--prune-at-most (\d+))").match(refusal()).captured(1).toInt();
        QVERIFY(count > 5);
        inputs.setTexts("--prune-at-most", {QString::number(count - 1)});
        VERIFY_HOLDS(refusal(), "This would unlicense");
        QCOMPARE(s.plan("user import", inputs.setTexts("--prune-at-most", {QString::number(count)})).steps.size(),
                 count);
    }

    void aPruneReplacesNobodyWithATwin() {
        const Scene s;
        const Inputs inputs = importOf(s, "name\nleaver@example.com\n").setFlag("--prune", true);
        VERIFY_HOLDS(errorOf([&] { s.plan("user import", inputs); }).message(), "seems to be the same person");
    }
};

TABWARDEN_SUITE(UserFileTest)

} // namespace tw::test

#include "userfiletest.moc"
