#include "services/reviews/reports.h"
#include "services/reviews/start.h"
#include "tests/support/cli.h"
#include "tests/support/suite.h"
#include "tests/support/teamscene.h"

namespace tw::test {

class ReviewDecisionTest : public QObject {
    Q_OBJECT

private slots:
    void theCommandLineFoldsAReviewAndDecidesForOneOwner() {
        TeamScene s;
        s.change("projects", s.q4, {{"owner/id", s.successor}});
        runToEnd(startReview(s.site.get(), "Q1", s.team, {}, {}));
        const Cli cli(s);
        const QStringList theirs = cli.run({"review", "status", "Q1", "--owner", "successor"}).column("line");
        const qsizetype all = cli.run({"review", "status", "Q1"}).column("line").size();
        QVERIFY(!theirs.isEmpty() && theirs.size() < all);
        QCOMPARE(cli.run({"review", "status", "Q1", "--fold"}).column("line").size(), all - 4);
        const QStringList keeping{"review", "decide", "Q1", "--grantee", "analysts", "keep", "--by", "Ann", "--owner"};
        QCOMPARE(cli.run(keeping + QStringList{"Nobody"}).exit, 2);
        QCOMPARE(cli.run(keeping + QStringList{"Successor"}).column("line"), theirs);
    }

    void ownersWhoShareANameAreToldApart() {
        TeamScene s;
        for (const auto& [project, owner] : {std::pair(s.q4, s.successor), std::pair(s.team, s.leaver)}) {
            s.change("projects", project, {{"owner/id", owner}});
            s.change("users", owner, {{"fullName", "Sam Lee"}});
        }
        s.sync();
        runToEnd(startReview(s.site.get(), "Q1", s.team, {}, {}));
        QCOMPARE(ownerInReview(s.database(), "Q1", s.successor), "Sam Lee (Successor)");
        QCOMPARE(Cli(s).run({"review", "summary", "Q1", "--owner", "Sam Lee"}).exit, 2);
    }

    void whatANewProjectInheritedFromARevokedRuleIsRevokedToo() {
        TeamScene s;
        runToEnd(startReview(s.site.get(), "Q1", s.team, {}, {}));
        const Cli cli(s);
        cli.run({"review", "decide", "Q1", "--grantee", "All Users", "revoke", "--by", "Ann"});
        cli.run({"review", "decide", "Q1", "--grantee", "Analysts", "keep", "--by", "Ann"});
        const QString inherited = "own/groups/" + s.everybody + "/Read";
        const QString granted = "own/users/" + s.outsider + "/Read";
        QString added;
        s.server.edit([&](Content& content) {
            added = addProject(content, "Sub", s.team);
            content["projects"].find(added)->rules = {{inherited, "Allow"}, {granted, "Allow"}};
        });
        const Plan closing = s.apply(s.preview(
            "review close", Inputs().setTexts("NAME", {"Q1"}).setTexts("--output", {s.folder.filePath("evidence")})));
        QCOMPARE(s.truth("projects", added).rules.keys(), QStringList{granted});
        VERIFY_HOLDS(readFile(s.folder.filePath("evidence/review.html")), "reviewed their permissions: Team/Sub.");
        VERIFY_HOLDS(cli.run({"undo", closing.id}).err, "the closed review “Q1”");
    }

    void aSpreadsheetShowsTheDecisionsSoFarAndAnImportCountsThoseThatItReverses() {
        TeamScene s;
        const AccessReview review = runToEnd(startReview(s.site.get(), "Q1", s.team, {}, {})).review;
        const Cli cli(s);
        const QString line = cli.run({"review", "decide", "Q1", "--grantee", "All Users", "revoke", "--by", "Ann"})
                                 .column("line")
                                 .first();
        QCOMPARE(columnOf({sheetOf(linesOf(s.database(), review))}, "decided_so_far", {{"line", line}}),
                 QStringList{"revoke"});
        const QString sheet = s.file("sheet.csv", "line,decision\n" + line.toUtf8() + ",keep\n");
        VERIFY_HOLDS(cli.run({"review", "decide", "Q1", sheet, "--by", "Bob"}).err, "1 earlier decision was reversed.");
    }

    void aReviewStaysOpenIfWhatItKeepsHasBeenRevoked() {
        TeamScene s;
        const AccessReview review = runToEnd(startReview(s.site.get(), "Q1", s.team, {}, {})).review;
        const auto decideAll = [&](const QStringList& revoked) {
            runToEnd(awaited(s.site->cache().write([&](Store& store) {
                for (const ReviewLine& line : linesOf(store.database(), review)) {
                    decide(store, "Q1", {{line.key, revoked.contains(line.item.id) ? revokeWord : keepWord}}, {"Ann"});
                }
            })));
        };
        const Inputs closing = Inputs().setTexts("NAME", {"Q1"}).setTexts("--output", {s.folder.filePath("evidence")});
        decideAll({s.budget, s.forecast});
        s.server.setMishaps({refusing("^DELETE .*" + s.budget, 403004)});
        const Plan first = s.apply(s.preview("review close", closing));
        s.server.setMishaps({});
        decideAll({});
        VERIFY_HOLDS(s.plan("review close", closing).notes.join(' '), "“Forecast”, which are now marked to be kept");
        s.undo(first.id);
        QVERIFY(!s.plan("review close", closing).fallsShort);
    }

    void aReviewIsGroupedAndFoldsWhatRepeatsTheDefaults() {
        TeamScene s;
        runToEnd(startReview(s.site.get(), "Q1", s.team, {}, {}));
        const Report grantees = granteesReport(s.database(), "Q1");
        QCOMPARE(columnOf(grantees, "name"), (QStringList{"All Users", "Analysts"}));
        QCOMPARE(columnOf(grantees, "risky"), (QStringList{"1", "0"}));
        QCOMPARE(columnOf(grantees, "lines"), (QStringList{"1", "6"}));
        const Report folded = reviewLinesReport(s.database(), "Q1", {.granteeId = s.analysts, .isFolded = true});
        QCOMPARE(columnOf(folded, "folded", {{"scope", "workbook"}}), QStringList{"4"});
        QCOMPARE(folded.table.rows.size(), 2);
    }

    void aCampaignAndAReviewFromBeforeTheseColumnsAreFinished() {
        TeamScene s;
        s.apply(
            s.plan("retire start", s.with({{"--to", {s.live}}, {"--only", {s.forecast}}}).setTexts("--wait", {"0"})));
        runToEnd(startReview(s.site.get(), "Q1", s.team, {}, {}));
        for (const QString column :
             {"retirements kind", "retirements was_named", "review_lines owner", "review_lines last_used_at",
              "review_lines is_unused", "review_lines risk", "review_lines repeats", "review_decisions recorded_by",
              "reviews signed_off_by", "reviews closed_by", "plans unread"}) {
            s.database().run(
                QString("ALTER TABLE %1 DROP COLUMN %2").arg(column.section(' ', 0, 0), column.section(' ', 1)));
        }
        s.database().run("PRAGMA main.user_version = 12");
        s.reopen();

        QCOMPARE(outcome(s.apply(s.plan("retire finish", {}))), "done done");
        const Cli cli(s);
        QCOMPARE(cli.run({"review", "decide", "Q1", "--grantee", "All Users", "revoke", "--by", "Ann"}).exit, 0);
        QCOMPARE(cli.run({"review", "decide", "Q1", "--grantee", "Analysts", "keep", "--by", "Ann"}).exit, 0);
        QCOMPARE(cli.run({"review", "close", "Q1", "-o", s.folder.filePath("evidence"), "--signed-off-by", "The <b>oss",
                          "--yes"})
                     .exit,
                 0);
        const QString summary =
            QString::fromUtf8(readFile(s.folder.filePath("evidence/review.html"))).section("changes.csv", 0, 0);
        VERIFY_HOLDS(summary, "The &lt;b&gt;oss");
        VERIFY_HOLDS(summary, "Ann (recorded by ");
        VERIFY_HOLDS(summary, "<td>All Users<td>Team<td>View");
    }
};

TABWARDEN_SUITE(ReviewDecisionTest)

} // namespace tw::test

#include "reviewdecisiontest.moc"
