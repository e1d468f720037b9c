#include "services/operations/rulelists/rulefile.h"
#include "services/reviews/sheets.h"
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
        runToEnd(awaited(site->cache().write([&](Store& store) {
            QList<ReviewDecision> decisions;
            for (const ReviewLine& line : linesOf(store.database(), startReview(store, "Q1", team))) {
                decisions.append({line.key, line.item.id == itemId && line.scope == scope ? revokeWord : keepWord});
            }
            decide(store, "Q1", decisions, "The auditor");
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

QString messageThrownBy(const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        return error.message();
    }
    return {};
}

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

    void theEvidenceNamesAListThatALockReplaced() {
        ReviewScene s;
        s.startAndRevoke(s.budget, ownScope);
        s.setLock("LockedToProject");
        QVERIFY(s.revoke().steps.isEmpty());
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

    void aRebuiltCacheKeepsTheReviewAndNeedsASyncToCloseIt() {
        ReviewScene s;
        s.startAndRevoke({}, {});
        s.site.reset();
        QVERIFY(QFile::remove(s.cachePath()));
        s.reopen();
        VERIFY_HOLDS(messageThrownBy([&s] { s.close(); }), "Sync first");
        s.sync(accessStreamNames);
        VERIFY_HOLDS(s.close(), "Analyst");
    }

    void aListThatCouldNotBeReadAgainIsNotKnown() {
        ReviewScene s;
        s.server.setMishaps({refusing(s.budget + "/permissions", 403004)});
        s.sync(accessStreamNames, Depth::Full);
        VERIFY_HOLDS(messageThrownBy([&s] { s.startAndRevoke({}, {}); }), "Team/Q4/Budget");
        const Report rules = rulesAsRows(s.database(), s.team);
        QVERIFY(rules.incomplete);
        QVERIFY(!columnOf(rules, "path").contains("Team/Q4/Budget"));
        QVERIFY(!rulesAsRows(s.database(), s.live).incomplete);
    }

    void aSheetWithTwoMeaningsIsRefused() {
        ReviewScene s;
        s.startAndRevoke({}, {});
        const QByteArray key = linesOf(s.database(), reviewNamed(s.database(), "Q1")).last().key.toUtf8();
        const auto read = [&s](const QByteArray& text) {
            return messageThrownBy([&] { readReviewSheet(s.database(), "Q1", s.file("sheet.csv", text)); });
        };
        QCOMPARE(read("Line;Decision\n" + key + ";Keep\n" + key + ";keep\n"), QString());
        VERIFY_HOLDS(read("line,decision\n" + key + ",revoke\n" + key + ",keep\n"), "an earlier row says revoke");
        VERIFY_HOLDS(read("line,decision,capabilities\n" + key + ",keep,Filter\n"), "kept or revoked whole");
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
        VERIFY_HOLDS(messageThrownBy([&] { editsInRuleFile(s.database(), s.file("none.csv", header)); }),
                     "has no rules");
    }
};

TABWARDEN_SUITE(ReviewTest)

} // namespace tw::test

#include "reviewtest.moc"
