// The preview is a contract: every operation is previewed, applied and undone, and the whole site is compared each
// time.

#include "services/audit/audit.h"
#include "services/engine/change.h"
#include "services/operations/fixes/fixes.h"
#include "services/operations/preview/preview.h"
#include "services/tableau/scopes.h"
#include "tests/support/errands.h"
#include "tests/support/snapshot.h"
#include "tests/support/suite.h"

namespace tw::test {
namespace {

QString wordsOf(const Plan& plan) {
    QStringList words = plan.notes;
    std::ranges::transform(plan.steps, std::back_inserter(words), &Step::detail);
    return words.join('\n');
}

/// Whether the effect that a step declares, and the preview shows, is this difference.
bool isEffectOf(const Step& step, const SiteDifference& difference) {
    const Effect effect = step.effect();
    // Views come and go with their workbook.
    const bool isOnItem = difference.ids.first() == step.item.id;
    const bool isOnItemOrView = isOnItem || (difference.path == "views" && difference.ids.contains(step.item.id));
    if (const auto* edit = std::get_if<ItemEdit>(&effect)) {
        return isOnItem && std::ranges::any_of(edit->after.keys(), [&](const QString& key) {
                   return step.item.stream->column(key)->sources.contains(difference.aspect.split('/'));
               });
    }
    if (const auto* membership = std::get_if<MembershipEdit>(&effect)) {
        return difference.aspect == "members" && difference.ids.first() == membership->groupId;
    }
    return (difference.aspect == "tags" && isOnItem && std::holds_alternative<TagEdit>(effect)) ||
           (difference.aspect == "rules" && isOnItemOrView && std::holds_alternative<RuleEdit>(effect)) ||
           (difference.aspect == "members" && isOnItem && std::holds_alternative<GroupSetEdit>(effect)) ||
           (difference.aspect == "made" && isOnItemOrView && std::holds_alternative<Creation>(effect)) ||
           (difference.aspect == "gone" && isOnItemOrView && std::holds_alternative<Removal>(effect));
}

/// The differences that the preview did not tell of, and the announcements that nothing came of.
QString unannounced(const QList<SiteDifference>& differences, const QList<Step>& steps,
                    const QList<Announcement>& announcements, const QString& preview) {
    QStringList faults;
    QSet<QString> borneOut;
    for (const SiteDifference& difference : differences) {
        bool isAnnounced = std::ranges::any_of(steps, [&](const Step& step) { return isEffectOf(step, difference); });
        for (const Announcement& each : announcements) {
            if (difference.heading().contains(QRegularExpression(each.differences))) {
                borneOut << each.differences;
                isAnnounced = isAnnounced || preview.contains(each.words, Qt::CaseInsensitive);
            }
        }
        if (!isAnnounced) {
            faults << QString("%1 (“%2” → “%3”)").arg(difference.heading(), difference.before, difference.after);
        }
    }
    for (const Announcement& each : announcements) {
        if (!borneOut.contains(each.differences)) {
            faults << "No difference is like " + each.differences;
        }
    }
    return faults.isEmpty() ? QString() : faults.join('\n') + "\nThe preview said: " + preview;
}

QString stepsThatWentWrong(const Plan& plan) {
    QStringList wrong;
    for (const Step& step : plan.steps) {
        wrong << (step.wentWell() ? QStringList() : QStringList{step.name + ": " + step.detail()});
    }
    return wrong.join('\n');
}

} // namespace

#define VERIFY_NONE(faults)                                                                                            \
    do {                                                                                                               \
        const QString found = faults;                                                                                  \
        QVERIFY2(found.isEmpty(), qUtf8Printable(found));                                                              \
    } while (false)

class WholeSiteTest : public QObject {
    Q_OBJECT

private slots:
    void everyOperationHasAnErrandOrAStatedExemption() {
        QStringList commands;
        std::ranges::transform(catalog().operations, std::back_inserter(commands), &Operation::command);
        for (const QString& rule : auditRuleIds()) {
            const Operation fix = fixFor(catalog(), {rule, Policy().limitsFor(rule)}).value_or(Fix()).operation;
            if (fix.planWithServer && !commands.contains(fix.command)) {
                commands << "fix " + rule;
            }
        }
        commands.removeIf([](const QString& command) {
            return errandExemptions().contains(command) ||
                   std::ranges::count(allErrands(), command, &Errand::command) > 0;
        });
        QCOMPARE(commands.join(", "), QString());
    }

    void allThatChangesOrIsLostWasAnnounced_data() {
        QTest::addColumn<qsizetype>("index");
        for (qsizetype index = 0; index < allErrands().size(); ++index) {
            QTest::newRow(qPrintable(allErrands()[index].title())) << index;
        }
    }

    void allThatChangesOrIsLostWasAnnounced() {
        QFETCH(const qsizetype, index);
        const Errand& errand = allErrands()[index];
        FurnishedScene s;
        // So the demo site refuses any call whose scope Tabwarden does not ask for.
        s.connection.method = SignInMethod::ConnectedApp;
        s.reopen();
        const Inputs inputs = errand.prepare(s);
        s.sync();
        SiteSnapshots snapshots(s.server);
        const SiteSnapshots::Snapshot before = snapshots.take();
        const QSet<QString> record = rowsOfRecord(s.database());
        s.requests();

        const Plan previewed =
            previewPlan(s.database(), runToEnd(planOperation(s.site.get(), errand.operation(), inputs, {})));
        const QString preview = wordsOf(previewed);
        // Labels, usage and lineage are read by POST.
        QCOMPARE(s.requests("^(PUT|DELETE|POST)(?!.*(/auth/|graphql|/labels|usage-stats|vizql))"), QStringList());
        VERIFY_NONE(unannounced(differencesBetween(before, snapshots.take()), {}, {}, {}));
        const QSet<QString> recordNow = rowsOfRecord(s.database());
        VERIFY_NONE(((record | recordNow) - (record & recordNow)).values().join('\n'));

        const Plan applied = s.apply(previewed);
        VERIFY_NONE(stepsThatWentWrong(applied));
        QVERIFY(std::ranges::count(applied.steps, StepStatus::Done, &Step::status) > 0);
        VERIFY_NONE(unannounced(differencesBetween(before, snapshots.take()), applied.steps, errand.changes, preview));

        // Where an undo needs a password, it asks for it.
        Plan undo = s.undoOf(applied.id);
        for (const QString& name :
             missingSecrets(undo) + (inputs.has("--db-user") ? welcomeSecrets(undo) : QStringList())) {
            undo = withSecret(undo, name, ourPassword);
        }
        VERIFY_NONE(stepsThatWentWrong(s.previewAndApply(undo)));
        VERIFY_NONE(unannounced(differencesBetween(before, snapshots.take()), {}, errand.losses, preview));
        for (const QString& request : s.requests()) {
            const QString call = request.section('?', 0, 0);
            QVERIFY2(scopesOfCall(call.section(' ', 0, 0), call.section(' ', 1)),
                     qPrintable(call + " states no scope."));
        }
    }
};

TABWARDEN_SUITE(WholeSiteTest)

} // namespace tw::test

#include "wholesitetest.moc"
