#include "app/demo/answers.h"
#include "tests/support/cli.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"

#include <QDirIterator>

namespace tw::test {
namespace {

Inputs overwriting(const Scene& scene, const QByteArray& bytes) {
    return scene.with({{"--project", {scene.q4}}})
        .setTexts("FILE", {scene.file("Budget.twb", bytes)})
        .setFlag("--overwrite", true);
}

} // namespace

class RepublishTest : public QObject {
    Q_OBJECT

private slots:
    void anOverwriteKeepsWhatLivesOnTheServer() {
        Scene s;
        s.change("workbooks", s.budget, {{"description", "Kept"}, {"showTabs", "true"}});
        const Inputs inputs = overwriting(s, workbookFile({"Summary", demo::hiddenSheet, "New", "Draft"}));
        QCOMPARE(outcome(s.apply(s.preview("publish", Inputs(inputs).setTexts("--hide-sheet", {"Draft"})))), "done");
        QCOMPARE(s.viewsOf(s.budget), QStringList({"New", "Summary"}));
        const Item book = s.truth("workbooks", s.budget);
        QCOMPARE(QStringList({book["description"], book["showTabs"], book["owner/id"]}),
                 QStringList({"Kept", "true", s.leaver}));

        QCOMPARE(outcome(s.apply(s.preview("publish", Inputs(inputs).setTexts("--show-sheet", {"Draft"})))), "done");
        QCOMPARE(s.viewsOf(s.budget), QStringList({"Draft", "New", "Summary"}));
        VERIFY_HOLDS(errorOf([&] { s.plan("publish", Inputs(inputs).setTexts("--hide-sheet", {"Drfat"})); }).message(),
                     "Its sheets are: Summary");
    }

    void aRestoreHidesTheSameSheetsAndSkipsTheConnectionCheck() {
        Scene s;
        s.server.edit([&s](Content& content) {
            content["workbooks"].find(s.budget)->revisions = {workbookFile({"Summary", "Secret"}, {}, "db.example")};
        });
        const Plan undo = s.undo(s.apply(s.preview("delete", s.with({{"ID", {s.budget}}}))).id);
        COMPARE_ENUM(undo.steps[0].status, StepStatus::Done);
        QCOMPARE(s.viewsOf(undo.steps[0].item.id), QStringList{"Summary"});
    }

    void aLostPublishIsDoneOnlyIfOurRevisionIsThere() {
        Scene s;
        const QString publishing = R"(^POST.*/workbooks\?)";
        s.server.setMishaps({{.match = publishing, .kind = Mishap::Kind::Drop, .edit = [&s](Content& content) {
                                  republish(content, s.budget, "theirs");
                              }}});
        const Plan dropped = s.apply(s.preview("publish", overwriting(s, workbookFile({"Summary"}, "ours"))));
        QCOMPARE(outcome(dropped), "unknown");
        QCOMPARE(outcome(s.resume(dropped.id)), "conflict");

        s.server.setMishaps({{publishing, Mishap::Kind::LoseReply}});
        s.requests();
        QCOMPARE(outcome(s.apply(s.preview("publish", overwriting(s, workbookFile({"Summary"}, "ours"))))), "done");
        QCOMPARE(s.requests(publishing).size(), 1);
        QCOMPARE(s.truth("workbooks", s.budget)["owner/id"], s.leaver);
    }

    void aPasswordIsEmbeddedAndNeverStored() {
        Scene s;
        const QByteArray password = "pa<ss&word-7361";
        const QStringList publish{"publish",     s.file("Budget.twb", workbookFile({"Summary"}, {}, "db.example")),
                                  "--project",   s.q4,
                                  "--overwrite", "--yes"};
        const Cli cli(s);
        VERIFY_HOLDS(cli.run(publish).column("detail").join(' '), "403132");
        QCOMPARE(cli.run(publish + QStringList{"--db-user", "etl"}).exit, 2);
        const Ran ran = cli.run(publish + QStringList{"--db-user", "etl", "--password-stdin"}, password + '\n');
        QCOMPARE(ran.column("status"), QStringList{"done"});
        const Item connection = s.truth("workbooks", s.budget).connections.value(0);
        QCOMPARE(connection["userName"] + ' ' + connection["embedPassword"], "etl true");
        QByteArray everything = ran.out + ran.err.toUtf8();
        for (QDirIterator files(s.folder.path(), QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
            everything += readFile(files.next());
        }
        QVERIFY(everything.contains("etl") && !everything.contains("word-7361"));
        const QStringList unchecked = publish + QStringList{"--skip-connection-check"};
        VERIFY_HOLDS(cli.run(unchecked).column("detail").join(' '), "--allow lost-password");
        QCOMPARE(cli.run(unchecked + QStringList{"--allow", "lost-password"}).column("status"), QStringList{"done"});
    }
};

TABWARDEN_SUITE(RepublishTest)

} // namespace tw::test

#include "republishtest.moc"
