#include "services/operations/rulelists/rulefile.h"
#include "services/reviews/sheets.h"
#include "services/reviews/start.h"
#include "tests/support/colleague.h"
#include "tests/support/readers.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"

namespace tw::test {
namespace {

/// A review "Q1" of the project Team.
class ReviewScene : public Scene {
public:
    /// Revokes the lines of that item and scope, and keeps the others.
    void startAndRevoke(const QString& itemId, const QString& scope) {
        const AccessReview review = runToEnd(startReview(site.get(), "Q1", team, {}, {})).review;
        runToEnd(awaited(site->cache().write([&](Store& store) {
            QList<ReviewDecision> decisions;
            for (const ReviewLine& line : linesOf(store.database(), review)) {
                decisions.append({line.key, line.item.id == itemId && line.scope == scope ? revokeWord : keepWord});
            }
            decide(store, "Q1", decisions, {"The auditor"});
        })));
    }

    void setLock(const QString& mode) {
        server.edit([&](Content& content) {
            content["projects"].find(q4)->fields["contentPermissions"] = mode;
            content.applyLocks();
        });
    }

    Plan closing() const {
        return preview("review close",
                       Inputs().setTexts("NAME", {"Q1"}).setTexts("--output", {folder.filePath("evidence")}));
    }

    /// As if it were killed before it could close the review.
    Plan revoke() const {
        Plan plan = closing();
        plan.recordLast = {};
        return apply(plan);
    }

    /// Returns the auditor's page.
    QString close() const {
        apply(closing());
        QFile page(folder.filePath("evidence/review.html"));
        return page.open(QIODevice::ReadOnly) ? QString::fromUtf8(page.readAll()) : QString();
    }
};

} // namespace

class ReviewTest : public QObject {
    Q_OBJECT

private slots:
    void whatALiftedLockLeftBehindIsRevokedToo() {
        ReviewScene s;
        s.setLock("LockedToProject");
        s.sync({}, Depth::Full);
        s.startAndRevoke(s.q4, "workbooks");
        s.setLock("ManagedByOwner");
        QVERIFY(readersOnSite(s)[s.budget].contains(s.analyst));
        s.revoke();
        QVERIFY(!readersOnSite(s)[s.budget].contains(s.analyst));
        VERIFY_HOLDS(s.close(), "The auditor");
    }

    void itStaysOpenWhileALockAllowsWhatWasRevoked() {
        ReviewScene s;
        s.startAndRevoke(s.budget, ownScope);
        s.setLock("LockedToProject");
        VERIFY_HOLDS(s.closing().notes.join(' '), "allow “Analysts” what the review revoked");
        QCOMPARE(s.close(), QString());
        s.server.edit([&s](Content& content) { content["projects"].find(s.q4)->rules.clear(); });
        VERIFY_HOLDS(s.close(), "Nothing was revoked on “Team/Q4/Budget”");
    }

    void anUndoneRevocationKeepsTheReviewOpenAndIsInTheEvidence() {
        ReviewScene s;
        s.startAndRevoke(s.budget, ownScope);
        s.undo(s.revoke().id);
        Plan withoutItsStep = s.closing();
        withoutItsStep.steps.clear();
        VERIFY_HOLDS(s.apply(withoutItsStep).notes.join(' '), "may still allow");
        VERIFY_HOLDS(s.close(), "Allow View to Analysts");
    }

    void aRebuiltCacheKeepsTheReview() {
        ReviewScene s;
        s.startAndRevoke({}, {});
        s.site.reset();
        QVERIFY(QFile::remove(s.cachePath()));
        s.reopen();

        s.sync(accessStreamNames);
        VERIFY_HOLDS(s.close(), "Analyst");
    }

    void aListThatCouldNotBeReadAgainIsNotKnown() {
        ReviewScene s;
        s.server.setMishaps({refusing(s.budget + "/permissions", 403004)});
        s.sync(accessStreamNames, Depth::Full);
        VERIFY_HOLDS(errorOf([&s] { s.startAndRevoke({}, {}); }).message(), "Team/Q4/Budget");
        const Report rules = runToEnd(readRulesAsRows(s.site.get(), s.team, {}));
        QVERIFY(rules.incomplete);
        QVERIFY(!columnOf(rules, "path").contains("Team/Q4/Budget"));
        QVERIFY(!runToEnd(readRulesAsRows(s.site.get(), s.live, {})).incomplete);
    }

    void aSheetWithTwoMeaningsIsRefused() {
        ReviewScene s;
        s.startAndRevoke({}, {});
        const QByteArray key = linesOf(s.database(), reviewNamed(s.database(), "Q1")).last().key.toUtf8();
        const auto read = [&s](const QByteArray& text) {
            return errorOf([&] { readReviewSheet(s.database(), "Q1", s.file("sheet.csv", text)); }).message();
        };
        const QString twice = s.file("sheet.csv", "Line;Decision\n" + key + ";Keep\n" + key + ";keep\n");
        QCOMPARE(readReviewSheet(s.database(), "Q1", twice).first().word, keepWord);
        VERIFY_HOLDS(read("line,decision\n" + key + ",revoke\n" + key + ",keep\n"),
                     "an earlier row has the decision revoke");
        VERIFY_HOLDS(read("line,decision,capabilities\n" + key + ",keep,Filter\n"), "kept or revoked as a whole");
        VERIFY_HOLDS(read("line,decision,note\n" + key + ",keep,gepr\xfc" + "ft\n"), "UTF-8");
    }

    void aRuleFileMayNameANewCapabilityButNotBeEmpty() {
        ReviewScene s;
        s.server.edit([&s](Content& content) {
            content["workbooks"].find(s.budget)->rules["own/groups/" + s.analysts + "/Novel"] = "Allow";
        });
        s.sync(accessStreamNames, Depth::Full);
        const QByteArray header = "kind,path,scope,grantee_kind,grantee,capability,mode\n";
        const QString file = s.file("rules.csv", header + "workbook,Team/Q4/Budget,own,group,Analysts,Novel,allow\n");
        QCOMPARE(editsInRuleFile(s.database(), file).size(), 1);
        VERIFY_HOLDS(errorOf([&] { editsInRuleFile(s.database(), s.file("none.csv", header)); }).message(),
                     "has no permission rules");
    }

    void itHasTheRulesMadeSinceTheSyncAndThoseOfVirtualConnections() {
        ReviewScene s;
        QString lake;
        s.server.edit([&](Content& content) {
            const QString rule = "own/groups/" + content["groups"].items().first().id() + "/Read";
            content["workbooks"].find(s.budget)->rules[rule] = "Allow";
            lake = addItem(content, "virtualConnections",
                           {.fields = {{"name", "Lake"}, {"project/id", s.q4}}, .rules = {{rule, "Allow"}}});
        });
        s.startAndRevoke({}, {});
        QStringList open;
        for (const ReviewLine& line : linesOf(s.database(), reviewNamed(s.database(), "Q1"))) {
            open << (line.granteeName == "All Users" ? QStringList{line.item.id} : QStringList());
        }
        QVERIFY(open.contains(s.budget) && open.contains(lake));
    }

    void anOwnerWhoHasLeftGetsNoSheet() {
        ReviewScene s;
        s.change("users", s.leaver, {{"email", "leaver@example.com"}});
        s.change("projects", s.q4, {{"owner/id", s.leaver}});
        const AccessReview review = runToEnd(startReview(s.site.get(), "Q1", s.team, {}, {})).review;
        const auto mailsToLeaver = [&] {
            return std::ranges::count(runToEnd(reviewLetters(s.site.get(), review, {})).letters, "leaver@example.com",
                                      &Letter::address);
        };
        QCOMPARE(mailsToLeaver(), 1);
        s.change("users", s.leaver, {{"siteRole", "Unlicensed"}});
        QCOMPARE(mailsToLeaver(), 0);
    }

    void whatWasRevokedStaysSoThroughADeletionAndItsUndo_data() {
        QTest::addColumn<bool>("closesFirst");
        QTest::newRow("closed while it is gone") << true;
        QTest::newRow("closed when it is back") << false;
    }

    void whatWasRevokedStaysSoThroughADeletionAndItsUndo() {
        QFETCH(bool, closesFirst);
        ReviewScene s;
        s.startAndRevoke(s.budget, ownScope);
        const Plan deletion = s.previewAndApply(s.plan("delete", s.with({{"ID", {s.budget}}})));
        QVERIFY(!closesFirst || !s.close().isEmpty());
        const QString restored =
            s.previewAndApply(s.plan("undo", Inputs().setTexts("PLAN_ID", {deletion.id}))).steps[0].item.id;
        QVERIFY(closesFirst || !s.close().isEmpty());
        QCOMPARE(s.truth("workbooks", restored).name(), "Budget");
        QVERIFY(!s.truth("workbooks", restored).rules.contains("own/groups/" + s.analysts + "/Read"));
    }
};

TABWARDEN_SUITE(ReviewTest)

} // namespace tw::test

#include "reviewtest.moc"
