#include "services/access/evaluator.h"
#include "services/access/reports.h"
#include "services/engine/undo.h"
#include "services/operations/content/edit.h"
#include "services/operations/people/people.h"
#include "services/operations/permissions/permissions.h"
#include "services/operations/preview/preview.h"
#include "tests/support/property.h"
#include "tests/support/randomplans.h"
#include "tests/support/readers.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"

#include <QRegularExpression>

namespace tw::test {
namespace {

std::string sortedIds(QStringList ids) {
    ids.sort();
    return ids.join(' ').toStdString();
}

Readers readersIn(Database& database) {
    const AccessModel model = loadAccessModel(database);
    Evaluator evaluator(model, "Read");
    Readers readers;
    for (const AccessModel::Item& item : model.items) {
        QSet<QString>& users = readers[item.id];
        for (qsizetype user = 0; user < model.users.size(); ++user) {
            if (evaluator.decide(user, item).answer != Answer::Denied) {
                users << model.users[user].id;
            }
        }
    }
    return readers;
}

} // namespace

class WhatIfTest : public QObject {
    Q_OBJECT

private slots:
    void thePreviewIsWhatComesTrueOnTheSite() {
        int changes = 0;
        const auto property = [&changes] {
            Rig rig({.workbooks = 20, .seed = quint32(below(50)), .listLag = {}});
            rig.sync(accessStreamNames);
            Readers before = readersOnSite(rig);
            for (int round = 0; round < 5; ++round) {
                const std::optional<Plan> drawn =
                    round == 4 ? makePlan("Add", {createUserStep("new@larkspur.example", "Viewer", {})})
                               : randomAccessPlan(rig);
                if (!drawn) {
                    continue;
                }
                const Plan plan = previewPlan(rig.database(), *drawn);
                const Step step = rig.apply(plan).steps[0];
                if (step.warning.contains("is taken in the destination project") || step.reason.contains("409006")) {
                    RC_ASSERT(step.status == StepStatus::Failed);
                    continue;
                }
                RC_LOG() << step.name.toStdString() << ": " << step.detail().toStdString() << '\n';
                RC_ASSERT(step.isFine());
                const Readers after = readersOnSite(rig);
                const auto onlyIn = [&](const Readers& first, const Readers& second, const QString& item) {
                    QSet<QString> users;
                    for (const QString& id : item.isEmpty() ? first.keys() : QStringList{item}) {
                        users += first[id] - second[id];
                    }
                    QStringList sorted = users.values();
                    return sortedIds(sorted.replaceInStrings(
                        step.item.id, step.placeholder.isEmpty() ? step.item.id : step.placeholder));
                };
                RC_ASSERT(!plan.access->unsure);
                RC_ASSERT(sortedIds(plan.access->gains) == onlyIn(after, before, {}));
                RC_ASSERT(sortedIds(plan.access->loses) == onlyIn(before, after, {}));
                const QString own = step.item.stream->kind == Kind::Workbook ? step.item.id : QString();
                RC_ASSERT(sortedIds(step.access->gains) == onlyIn(after, before, own));
                RC_ASSERT(sortedIds(step.access->loses) == onlyIn(before, after, own));
                // The cache shows it without a sync.
                RC_ASSERT(readersIn(rig.database()) == after);
                changes += before == after ? 0 : 1;
                before = after;
            }
        };
        QVERIFY(holds(9, property, false));
        QVERIFY(changes > 15);
    }

    void deletingAGroupLetsTheRestOfItsSetIn() {
        Scene s;
        s.server.edit([&](Content& content) {
            const QString set = demo::newLuid();
            const QString outsiders = addGroup(content, "Outsiders", {s.outsider});
            content["groupsets"].add({.fields = {{"id", set}, {"name", "Both"}}, .members = {s.analysts, outsiders}});
            content["workbooks"].find(s.budget)->rules["own/groupSets/" + set + "/Read"] = "Allow";
        });
        s.sync({}, Depth::Full);
        const Plan plan = s.preview("group delete", s.with({{"GROUP", {s.analysts}}}));
        QVERIFY(plan.access->gains.contains(s.outsider));
        QCOMPARE(outcome(s.apply(plan)), "done");
        QVERIFY(readersIn(s.database()) == readersOnSite(s));
    }

    void aLockJournalsTheRulesThatItOverwrites() {
        Rig rig({.workbooks = 40, .listLag = {}});
        rig.sync(accessStreamNames);
        const Record book = rig.freeWorkbook();
        const Readers before = readersOnSite(rig);
        const QString top = ProjectTree(rig.all("projects")).lineOf(book[field::projectId]).last();
        const Record user = rig.all("users").last();
        rig.server.edit([&](Content& content) {
            content["views"].find(book[field::defaultViewId])->rules["own/users/" + user.id() + "/Filter"] = "Deny";
        });
        const auto rules = rig.truth("views", book[field::defaultViewId]).rules;
        const Plan lock = planEdits(rig.database(), {findRecord(rig.database(), {Kind::Project, top})},
                                    {{field::contentPermissions, "LockedToProject"}});

        rig.server.setMishaps({refusing(book.id() + "/permissions", 403004)});
        QCOMPARE(outcome(rig.apply(lock)), "failed");
        QCOMPARE(rig.requests("^PUT"), QStringList());
        rig.server.setMishaps({});
        QCOMPARE(outcome(rig.apply(lock)), "done");
        QVERIFY(rig.truth("views", book[field::defaultViewId]).rules != rules);
        QVERIFY(!outcome(rig.apply(rig.undoOf(lock.id))).contains(QRegularExpression("failed|conflict|unknown")));
        QCOMPARE(rig.truth("views", book[field::defaultViewId]).rules, rules);
        QVERIFY(readersOnSite(rig) == before);
    }

    void aRuleIsFlippedAndSomeoneElsesIsLeftAlone() {
        Rig rig({.workbooks = 40});
        rig.sync({"users", "projects", "workbooks"});
        const Record book = rig.freeWorkbook();
        const QString user = rig.all("users").last().id();
        const QString key = "own/users/" + user + "/Delete";
        const auto set = [&](const QString& mode) {
            return runToEnd(planSetRules(rig.site.get(), book, {{{ownScope, "user", user, "Delete"}, mode}}, {}));
        };
        for (const QString mode : {"Allow", "Deny", ""}) {
            QCOMPARE(outcome(rig.apply(set(mode))), "done");
            QCOMPARE(rig.truth("workbooks", book.id()).rules.value(key), mode);
        }
        rig.server.edit([&](Content& content) { content["workbooks"].find(book.id())->rules[key] = "Deny"; });
        QCOMPARE(outcome(rig.apply(set("Allow"))), "conflict");
        rig.server.setMishaps({refusing("^PUT", 403004, 1)});
        const Plan halfDone = rig.apply(set("Allow"));
        VERIFY_HOLDS(halfDone.steps[0].reason, "Only part of this step");
        QCOMPARE(outcome(rig.apply(halfDone)), "done");
        QCOMPARE(rig.truth("workbooks", book.id()).rules.value(key), "Allow");
    }

    void aNewGroupGetsItsMembersAndNoRulesMeanNoForecast() {
        Rig rig({.workbooks = 40});
        rig.sync({"users", "groups", "workbooks", "projects"});
        const Plan plan = rig.apply(planCreateGroup("R&D, labs", rig.all("users").first(2)));
        QCOMPARE(outcome(plan), "done done done");
        QCOMPARE(rig.truth("groups", plan.steps[0].item.id).members.size(), 2);
        QCOMPARE(rig.named("groups", "R&D, labs").value(field::userCount), 2);
        QCOMPARE(outcome(rig.apply(planCreateGroup("r&d, labs"))), "skipped");
        VERIFY_HOLDS(previewPlan(rig.database(), planEdits(rig.database(), {rig.freeWorkbook()},
                                                           {{field::projectId, rig.named("projects", "Archive").id()}}))
                         .steps[0]
                         .detail(),
                     "is not known");
    }
};

TABWARDEN_SUITE(WhatIfTest)

} // namespace tw::test

#include "whatiftest.moc"
