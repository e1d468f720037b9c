#include "services/access/rulelists.h"

#include "services/access/draftoutcome.h"
#include "services/audit/audit.h"
#include "services/operations/permissions/permissions.h"
#include "services/operations/rulelists/rulefile.h"
#include "services/transfer/tableexport.h"
#include "tests/support/property.h"
#include "tests/support/readers.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"

namespace tw::test {
namespace {

Plan planOfEdits(const Rig& rig, const QList<ListEdit>& edits) {
    return runToEnd(planListEdits(rig.site.get(), "Rules", edits, {}));
}

} // namespace

class RuleListsTest : public QObject {
    Q_OBJECT

private slots:
    void applyingAnExportUndoesAnyEdits() {
        qsizetype steps = 0;
        const auto property = [&steps] {
            Rig rig({.workbooks = 12, .seed = quint32(below(50)), .listLag = {}});
            rig.sync(accessStreamNames);
            const AccessModel model = loadAccessModel(rig.database());
            const QString top = oneOf(model.tree().childrenOf({}));
            const Table exported = runToEnd(readRulesAsRows(rig.site.get(), top, {})).table;
            const QString file = rig.folder.filePath("rules.csv");
            exportTable(exported, file);
            for (int round = 0; round < 6; ++round) {
                const RuleList list = oneOf(editableLists(model, top));
                const Record grantee = oneOf(rig.all(oneOf<QString>({"users", "groups", "group_sets"})));
                const RuleKey key = list.rules->isEmpty() || below(2) == 0
                                        ? RuleKey{list.scope, kindName(grantee.kind()), grantee.id(), "Read"}
                                        : oneOf(list.rules->keys());
                rig.apply(
                    runToEnd(planSetRules(rig.site.get(), findRecord(rig.database(), {list.item->kind, list.item->id}),
                                          {{key, oneOf<QString>({"Allow", "Deny", ""})}}, {})));
            }
            const Plan applied = rig.previewAndApply(planOfEdits(rig, editsInRuleFile(rig.database(), file)));
            RC_ASSERT(std::ranges::all_of(applied.steps, &Step::isFine));
            rig.sync(accessStreamNames, Depth::Full);
            RC_ASSERT(runToEnd(readRulesAsRows(rig.site.get(), top, {})).table.rows == exported.rows);
            RC_ASSERT(planOfEdits(rig, editsInRuleFile(rig.database(), file)).steps.isEmpty());
            steps += applied.steps.size();
        };
        QVERIFY(holds(5, property, false));
        QVERIFY(steps > 5);
    }

    void aDraftChangesOnlyItsOwnCells() {
        Scene s;
        s.server.edit([&](Content& content) {
            content["workbooks"].find(s.forecast)->rules["own/groups/" + s.analysts + "/Filter"] = "Deny";
        });
        s.sync(accessStreamNames, Depth::Full);
        RuleDraft draft(s.database(), {s.budget, s.forecast});
        QVERIFY(!draft.modeOf({ownScope, "group", s.analysts, "Filter"}).has_value());
        draft.cycle({ownScope, "group", s.analysts, "Read"});
        const DraftOutcome expected(draft, 0, ownScope);
        QCOMPARE(expected.user(expected.people().first()).id, s.analyst);
        QCOMPARE(expected.summary(), "1 person would lose access.");

        const QString theirs = "own/users/" + s.outsider + "/Read";
        s.server.edit([&](Content& content) { content["workbooks"].find(s.budget)->rules[theirs] = "Allow"; });
        QCOMPARE(outcome(s.previewAndApply(planOfEdits(s, editsOf(draft)))), "done done");
        QCOMPARE(s.truth("workbooks", s.budget).rules.value(theirs), "Allow");
        QCOMPARE(s.truth("workbooks", s.budget).rules.value("own/groups/" + s.analysts + "/Read"), "Deny");
        QCOMPARE(s.truth("workbooks", s.forecast).rules.value("own/groups/" + s.analysts + "/Filter"), "Deny");
    }

    void aCopyOrATemplateAlsoRemovesWhatWasAddedMeanwhile() {
        Scene s;
        s.sync(accessStreamNames, Depth::Full);
        const QString onAnalysts = "own/groups/" + s.analysts + "/ExportXml";
        const QString onOutsider = "own/users/" + s.outsider + "/Read";
        RuleDraft copy(s.database(), {s.budget});
        copy.replace(ownScope, rulesToCopy(s.database(), s.forecast, Kind::Workbook));
        RuleDraft templated(s.database(), {s.forecast});
        templated.useTemplate(RuleKey{ownScope, "group", s.analysts, {}}.rowId(), "view");
        const auto copied = s.truth("workbooks", s.forecast).rules;
        s.server.edit([&](Content& content) {
            for (const QString& id : {s.budget, s.forecast}) {
                content["workbooks"].find(id)->rules.insert({{onAnalysts, "Allow"}, {onOutsider, "Allow"}});
            }
        });
        QCOMPARE(outcome(s.previewAndApply(planOfEdits(s, editsOf(copy) + editsOf(templated)))), "done done");
        QCOMPARE(s.truth("workbooks", s.budget).rules, copied);
        QVERIFY(!s.truth("workbooks", s.forecast).rules.contains(onAnalysts));
        QCOMPARE(s.truth("workbooks", s.forecast).rules.value(onOutsider), "Allow");
    }

    void aTemplateDoesNotBringBackALeaderWhoWasRemovedMeanwhile() {
        Scene s;
        const QString leads = "own/groups/" + s.analysts + "/ProjectLeader";
        s.server.edit([&](Content& content) { content["projects"].find(s.live)->rules[leads] = "Allow"; });
        s.sync(accessStreamNames, Depth::Full);
        RuleDraft draft(s.database(), {s.live});
        draft.useTemplate(RuleKey{ownScope, "group", s.analysts, {}}.rowId(), "view");
        s.server.edit([&](Content& content) { content["projects"].find(s.live)->rules.remove(leads); });
        QCOMPARE(outcome(s.previewAndApply(planOfEdits(s, editsOf(draft)))), "done");
        QVERIFY(!s.truth("projects", s.live).rules.contains(leads));
    }

    void aDraftUnderALockIsOfTheProjectsDefaults() {
        Scene s;
        s.apply(s.preview("project update", s.with({{"ID", {s.q4}}}).setTexts("--permissions", {"LockedToProject"})));
        s.sync(accessStreamNames, Depth::Full);
        RuleDraft draft(s.database(), {s.budget, s.forecast});
        QCOMPARE(draft.holders().first().item.id, s.q4);
        QCOMPARE(draft.firstScope(), "workbooks");
        VERIFY_HOLDS(draft.note(), "which is locked");
        const QString row = RuleKey{"workbooks", "user", s.outsider, {}}.rowId();
        draft.useTemplate(row, "explore");
        QCOMPARE(draft.templateOf(row), "explore");
        QCOMPARE(DraftOutcome(draft, 0, "workbooks").summary(), "1 person would gain access.");
        draft.replace("workbooks", rulesToCopy(s.database(), s.live, Kind::Workbook));
        QCOMPARE(DraftOutcome(draft, 0, "workbooks").summary(), "1 person would lose access.");
    }

    void auditsFindSingleUsersAndDataForEverybody() {
        Scene s;
        const QString everybody = s.named("groups", "All Users").id();
        s.server.edit([&](Content& content) {
            content["workbooks"].find(s.budget)->rules["own/users/" + s.outsider + "/Read"] = "Allow";
            content["workbooks"].find(s.budget)->rules["own/groups/" + s.analysts + "/ExportXml"] = "Allow";
            content["workbooks"].find(s.forecast)->rules["own/groups/" + everybody + "/ViewUnderlyingData"] = "Allow";
        });
        s.sync({}, Depth::Full);
        const Report report = auditReport(runAudits(s.database(), {}, {"user-rules", "open-data"}));
        QCOMPARE(columnOf(report, "id", {{"rule", "user-rules"}}).count(s.budget), 1);
        QCOMPARE(columnOf(report, "id", {{"rule", "user-rules"}}).count(s.forecast), 0);
        QCOMPARE(columnOf(report, "id", {{"rule", "open-data"}}).count(s.budget), 0);
        QCOMPARE(columnOf(report, "id", {{"rule", "open-data"}}).count(s.forecast), 1);
    }
};

TABWARDEN_SUITE(RuleListsTest)

} // namespace tw::test

#include "ruleliststest.moc"
