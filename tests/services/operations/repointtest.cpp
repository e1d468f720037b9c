#include "services/operations/rewriting/repoint.h"

#include "app/demo/documents.h"
#include "services/inputs/inputs.h"
#include "services/lineage/lookup.h"
#include "tests/support/colleague.h"
#include "tests/support/suite.h"

namespace tw::test {
namespace {

/// A source, its successor, and one workbook that can move.
struct RepointScene : Rig {
    RepointScene() : Rig({.workbooks = 90, .listLag = {}, .jobTime = Milliseconds(10)}) {
        QString id;
        server.edit([&id](Content& content) { id = demo::addSuccessorSource(content); });
        sync();
        successor = all("datasources", "id", id).first();
        old = all("datasources", "id", truth("datasources", id).reads).first();
        const Plan whole = plan("repoint", inputs({}));
        QStringList ids;
        std::ranges::transform(whole.steps, std::back_inserter(ids), &Step::subjectId);
        survey = repointReport(database(), whole, ids, old.name());
        book = all("workbooks", "id", columnOf(survey, "id", {{"verdict", "ready"}}).first()).first();
    }

    Inputs inputs(const QList<Record>& books) const {
        Inputs given = Inputs().setItems("OLD", QList{old}).setItems("--to", QList{successor});
        return given.setItems("--workbook", books);
    }
    Plan moveOfBook() const { return plan("repoint", inputs({book})); }
    QByteArray fileOfBook() { return truth("workbooks", book.id()).revisions.last(); }

    Record old;
    Record successor;
    Record book;
    Report survey;
};

} // namespace

class RepointTest : public QObject {
    Q_OBJECT

private slots:
    void thoseThatFitMoveWithTheirSettingsAndComeBack() {
        RepointScene s;
        const Item before = s.truth("workbooks", s.book.id());
        const QStringList views = idsOf(s.all("views", "workbook_id", s.book.id()));
        const QStringList blocked = columnOf(s.survey, "id", {{"verdict", "blocked"}});
        QVERIFY(!blocked.isEmpty());
        const Plan moved = s.previewAndApply(s.plan("repoint", s.inputs({})));
        for (const Step& step : moved.steps) {
            const bool isBlocked = blocked.contains(step.item.id);
            QCOMPARE(statusName(step.status), isBlocked ? "failed" : "done");
            QCOMPARE(step.reason.contains("--allow"), isBlocked);
            QCOMPARE(s.truth("workbooks", step.item.id).reads, (isBlocked ? s.old : s.successor).id());
        }
        const Item after = s.truth("workbooks", s.book.id());
        for (const char* key : {"name", "owner/id", "project/id", "description", "showTabs"}) {
            QCOMPARE(after[key], before[key]);
        }
        s.sync();
        QCOMPARE(idsOf(s.all("views", "workbook_id", s.book.id())), views);
        QCOMPARE(QDir(s.cachePath() + ".backups/sending").entryList({"file*"}), QStringList());
        QVERIFY(!outcome(s.apply(s.undoOf(moved.id))).remove("done").contains(QRegularExpression("\\w")));
        QCOMPARE(s.fileOfBook(), before.revisions.last());
    }

    void whatOthersDoMeanwhileStopsTheStep_data() {
        QTest::addColumn<QString>("during");
        QTest::newRow("after the preview") << QString();
        QTest::newRow("while the new source is read") << "datasources/.*/content";
    }

    void whatOthersDoMeanwhileStopsTheStep() {
        QFETCH(const QString, during);
        RepointScene s;
        const Plan plan = s.moveOfBook();
        const auto edit = [id = s.book.id()](Content& content) { republish(content, id, "theirs"); };
        during.isEmpty() ? s.server.edit(edit)
                         : s.server.setMishaps({{.match = during, .kind = Mishap::Kind::Edit, .edit = edit}});
        QCOMPARE(outcome(s.apply(plan)), "conflict");
        VERIFY_HOLDS(s.fileOfBook(), "theirs");
    }

    void aFieldOrAPasswordThatChangedSinceThePreviewCounts() {
        RepointScene s;
        const Plan plan = s.moveOfBook();
        const auto embed = [&s](const char* on) {
            s.server.edit([&](Content& content) {
                content["workbooks"].find(s.book.id())->connections[0].fields["embedPassword"] = on;
            });
        };
        embed("true");
        VERIFY_HOLDS(s.apply(plan).steps[0].reason, "embedded credentials");
        embed("false");
        s.server.edit(
            [&s](Content& content) { content["datasources"].find(s.successor.id())->revisions << "<datasource/>"; });
        VERIFY_HOLDS(s.apply(plan).steps[0].reason, "would lack");
        QCOMPARE(s.requests("POST.*/workbooks"), QStringList());
        QCOMPARE(outcome(s.apply(s.plan("repoint", s.inputs({s.book}).setFlag("--force", true)))), "done");
    }

    void aLostReplyIsReadBackAndStillUndone() {
        RepointScene s;
        const QByteArray before = s.fileOfBook();
        s.server.setMishaps({{.match = "POST.*/workbooks", .kind = Mishap::Kind::LoseReply}});
        const Plan moved = s.apply(s.moveOfBook());
        QCOMPARE(outcome(moved), "done");
        QCOMPARE(s.requests("POST.*/workbooks").size(), 1);
        QCOMPARE(s.truth("workbooks", s.book.id())["owner/id"], s.book[field::ownerId]);
        QCOMPARE(outcome(s.apply(s.undoOf(moved.id))), "done");
        QCOMPARE(s.fileOfBook(), before);
    }

    void withNoRevisionsAnUndoStillSparesAnEditedSheet() {
        RepointScene s;
        s.server.setMishaps({refusing("/revisions", 403000)});
        const Plan moved = s.apply(s.moveOfBook());
        QCOMPARE(outcome(moved), "done");
        s.server.edit([&s](Content& content) {
            Item& book = *content["workbooks"].find(s.book.id());
            book.revisions.last().replace("<view>", "<view><filter column='theirs'/>");
            book.fields["updatedAt"] = "2099-01-01T00:00:00Z";
        });
        QCOMPARE(outcome(s.apply(s.undoOf(moved.id))), "conflict");
        VERIFY_HOLDS(s.fileOfBook(), "theirs");
    }

    void oneThatIsRenamedAfterALostReplyGetsItsOwnerBack() {
        RepointScene s;
        const Plan plan = s.moveOfBook();
        const auto rename = [id = s.book.id()](Content& content) {
            Item& book = *content["workbooks"].find(id);
            book.fields["name"] = book.revisions.size() > 2 ? "Theirs" : book.name();
        };
        s.server.setMishaps({{.match = "POST.*/workbooks", .kind = Mishap::Kind::LoseReply},
                             {.match = "GET", .kind = Mishap::Kind::Edit, .times = 1000, .edit = rename}});
        QCOMPARE(outcome(s.apply(plan)), "done");
        QCOMPARE(s.truth("workbooks", s.book.id())["owner/id"], s.book[field::ownerId]);
        QCOMPARE(s.truth("workbooks", s.book.id()).name(), "Theirs");
    }

    void whatWasJustMovedCanBeMovedBackBeforeASync() {
        RepointScene s;
        s.apply(s.moveOfBook());
        VERIFY_HOLDS(lineageReport(s.database(), false).caveat, "out of date");
        const Plan back =
            s.plan("repoint", Inputs().setItems("OLD", QList{s.successor}).setItems("--to", QList{s.old}));
        QCOMPARE(back.steps.size(), 1);
    }

    void aCopyHidesWhatTheOriginalHidesAndItsUndoDeletesIt() {
        RepointScene s;
        const Plan tried =
            s.apply(s.plan("repoint", s.inputs({s.book}).setItems("--copy-to", QList{s.named("projects", "Archive")})));
        QCOMPARE(outcome(tried), "done");
        const QString copy = tried.steps[0].item.id;
        QCOMPARE(s.truth("workbooks", copy).reads, s.successor.id());
        QCOMPARE(s.truth("workbooks", s.book.id()).reads, s.old.id());
        QCOMPARE(s.all("views", "workbook_id", copy).size(), s.all("views", "workbook_id", s.book.id()).size());
        QCOMPARE(outcome(s.apply(s.undoOf(tried.id))), "done");
        QVERIFY(s.truth("workbooks", copy).id().isEmpty());
    }

    void goingBackToARevisionShowsTheDifferenceAndCanBeUndone() {
        RepointScene s;
        const QByteArrayList files = s.truth("datasources", s.old.id()).revisions;
        const Plan plan = s.plan(
            "revert", Inputs().setItems("ID", QList{s.old}).setTexts("--revision", {"1"}).setFlag("--force", true));
        VERIFY_HOLDS(plan.steps[0].summary, "Field “Profit” has a different formula");
        QCOMPARE(outcome(s.apply(plan)), "done");
        QCOMPARE(s.truth("datasources", s.old.id()).revisions.last(), files.first());
        QCOMPARE(outcome(s.apply(s.undoOf(plan.id))), "done");
        QCOMPARE(s.truth("datasources", s.old.id()).revisions.last(), files.last());
    }

    void anOverwriteNamesTheWorkbooksThatALostFieldBreaks() {
        RepointScene s;
        const QString file = s.folder.filePath("new.tds");
        writeFile(file, s.truth("datasources", s.old.id()).revisions.last().replace("[Channel]", "[Outlet]"));
        Inputs inputs =
            Inputs().setTexts("FILE", {file}).setTexts("--name", {s.old.name()}).setFlag("--overwrite", true);
        const Step step =
            s.plan("publish", inputs.setItems("--project", s.all("projects", "id", s.old[field::projectId]))).steps[0];
        VERIFY_HOLDS(step.summary, "Field “Outlet” was added");
        const qsizetype broken = columnOf(s.survey, "detail").indexOf(QRegularExpression(".*lack: Channel.*"));
        QCOMPARE(statusName(step.status), "failed");
        VERIFY_HOLDS(step.reason, "--allow missing-fields");
        VERIFY_HOLDS(step.reason, columnOf(s.survey, "name").at(broken) + "” (Channel)");
    }
};

TABWARDEN_SUITE(RepointTest)

} // namespace tw::test

#include "repointtest.moc"
