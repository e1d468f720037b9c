#include "services/access/evaluator.h"
#include "services/access/reports.h"
#include "services/plans/edits.h"
#include "services/plans/foresee.h"
#include "services/plans/people.h"
#include "services/plans/rules.h"
#include "services/plans/undo.h"
#include "tests/support/property.h"
#include "tests/support/randomplans.h"
#include "tests/support/suite.h"

#include <QRegularExpression>

namespace tw::test {
namespace {

const QStringList needed{"users", "groups", "group_users", "group_sets", "permissions"};

/// By item.
using Readers = QMap<QString, QSet<QString>>;

std::string sortedIds(QStringList ids) {
    ids.sort();
    return ids.join(' ').toStdString();
}

/// Decides Read for one user and item at a time, straight from the cached rows.
class PlainJudge {
public:
    explicit PlainJudge(Database& database) {
        for (const Record& each : selectRecords(
                 database, {.streams = streams({"projects", "workbooks", "views", "datasources", "flows"})})) {
            items[each.id()] = each;
        }
        for (const Record& each : selectRecords(database, queryOf("permissions"))) {
            m_rules.insert(each.text("parent_id") + each.text("scope"), each);
        }
        for (const Record& each : selectRecords(database, queryOf("group_users"))) {
            m_members << each.text("group_id") + each.id();
        }
        for (const Record& each : selectRecords(database, queryOf("group_sets"))) {
            m_sets[each.id()] = each.value("group_ids").toStringList();
        }
        m_everybody = resolve(database, stream("groups"), "All Users").id();
    }

    bool mayRead(const Record& user, const Record& item) const {
        const QString kind = item.stream().kind;
        const Record holder = kind == "view" ? items[item.text("workbook_id")] : item;
        const QString home = kind == "project" ? item.id() : holder.text("project_id");
        if (user.text("site_role") == "Unlicensed" || user.text("site_role").contains("Administrator") ||
            holder.text("owner_id") == user.id()) {
            return user.text("site_role") != "Unlicensed";
        }
        for (QString at = home; !at.isEmpty(); at = items[at].text("parent_project_id")) {
            const QString list = (lockOver(at).isEmpty() ? at : lockOver(at)) + "own";
            if (items[at].text("owner_id") == user.id() || has(list, "user", "allowed", "ProjectLeader", user) ||
                has(list, "group", "allowed", "ProjectLeader", user)) {
                return true;
            }
        }
        const QString list = lockOver(home).isEmpty()
                                 ? (holder.value("show_tabs") == true ? holder : item).id() + "own"
                                 : lockOver(home) + (kind == "project" ? "own" : holder.stream().name);
        for (const char* level : {"user", "group", "group_set"}) {
            if (has(list, level, "denied", "Read", user) || has(list, level, "allowed", "Read", user)) {
                return !has(list, level, "denied", "Read", user);
            }
        }
        return false;
    }

    QHash<QString, Record> items;

private:
    QString lockOver(const QString& project) const {
        QString lock;
        for (QString at = project; !at.isEmpty(); at = items[at].text("parent_project_id")) {
            const QString mode = items[at].text("content_permissions");
            lock = mode == "LockedToProject" || (mode != "ManagedByOwner" && at == project) ? at : lock;
        }
        return lock;
    }

    bool has(const QString& list, const QString& level, const char* mode, const char* capability,
             const Record& user) const {
        const auto isIn = [&](const QString& group) {
            return group == m_everybody || m_members.contains(group + user.id());
        };
        return std::ranges::any_of(m_rules.values(list), [&](const Record& rule) {
            const QString who = rule.text("grantee_id");
            return rule.text("grantee_kind") == level && rule.value(mode).toStringList().contains(capability) &&
                   (who == user.id() || isIn(who) ||
                    (!m_sets[who].isEmpty() && std::ranges::all_of(m_sets[who], isIn)));
        });
    }

    QMultiHash<QString, Record> m_rules;
    QSet<QString> m_members;
    QHash<QString, QStringList> m_sets;
    QString m_everybody;
};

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

Readers readersAfterFreshSync(const Rig& rig) {
    const QTemporaryDir folder;
    Connection connection = rig.connection;
    connection.method = SignInMethod::Password;
    Site site(connection, rig.secrets, folder.filePath("fresh.db"));
    runToEnd(syncSite(&site, {.only = streams(needed)}, {}));
    const PlainJudge judge(site.database());
    const QList<Record> users = selectRecords(site.database(), queryOf("users"));
    Readers readers;
    for (const Record& item : judge.items) {
        QSet<QString>& allowed = readers[item.id()];
        for (const Record& user : users) {
            if (judge.mayRead(user, item)) {
                allowed << user.id();
            }
        }
    }
    return readers;
}

} // namespace

class WhatIfTest : public QObject {
    Q_OBJECT

private slots:
    void thePreviewIsWhatAFreshSyncFinds() {
        int changes = 0;
        const auto property = [&changes] {
            Rig rig({.workbooks = 20, .seed = quint32(below(50)), .listLag = {}});
            rig.sync(needed);
            Readers before = readersAfterFreshSync(rig);
            for (int round = 0; round < 5; ++round) {
                const std::optional<Plan> drawn =
                    round == 4 ? planAddUser("new@larkspur.example", "Viewer") : randomAccessPlan(rig);
                if (!drawn) {
                    continue;
                }
                const Plan plan = foresee(rig.database(), *drawn);
                const Step step = rig.apply(plan).steps[0];
                if (step.warning.contains("is taken there") || step.reason.contains("409006")) {
                    RC_ASSERT(step.status == StepStatus::Failed);
                    continue;
                }
                RC_LOG() << step.name.toStdString() << ": " << step.detail().toStdString() << '\n';
                RC_ASSERT(step.isFine());
                const Readers after = readersAfterFreshSync(rig);
                const auto onlyIn = [&](const Readers& first, const Readers& second, const QString& item) {
                    QSet<QString> users;
                    for (const QString& id : item.isEmpty() ? first.keys() : QStringList{item}) {
                        users += first[id] - second[id];
                    }
                    QStringList sorted = users.values();
                    return sortedIds(sorted.replaceInStrings(step.item.id, step.before["was"].toString(step.item.id)));
                };
                RC_ASSERT(!plan.access->unsure);
                RC_ASSERT(sortedIds(plan.access->gains) == onlyIn(after, before, {}));
                RC_ASSERT(sortedIds(plan.access->loses) == onlyIn(before, after, {}));
                const QString own = step.item.stream->kind == "workbook" ? step.item.id : QString();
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

    void aLockJournalsTheRulesThatItOverwrites() {
        Rig rig({.workbooks = 40, .listLag = {}});
        rig.sync(needed);
        const Record book = rig.freeWorkbook();
        const Readers before = readersAfterFreshSync(rig);
        const QString top = ProjectTree(rig.all("projects")).lineOf(book.text("project_id")).last();
        const Record user = rig.all("users").last();
        rig.server.edit([&](Content& content) {
            content["views"].find(book.text("default_view_id"))->rules["own/users/" + user.id() + "/Filter"] = "Deny";
        });
        const auto rules = rig.truth("views", book.text("default_view_id")).rules;
        const Plan lock = planEdits(rig.database(), {findRecord(rig.database(), {&stream("projects"), top})},
                                    {{"content_permissions", "LockedToProject"}});

        rig.server.setMishaps({refusing(book.id() + "/permissions", 403004)});
        QCOMPARE(outcome(rig.apply(lock)), "failed");
        QCOMPARE(rig.requests("^PUT"), QStringList());
        rig.server.setMishaps({});
        QCOMPARE(outcome(rig.apply(lock)), "done");
        QVERIFY(rig.truth("views", book.text("default_view_id")).rules != rules);
        QVERIFY(!outcome(rig.apply(planUndo(rig.database(), lock.id)))
                     .contains(QRegularExpression("failed|conflict|unknown")));
        QCOMPARE(rig.truth("views", book.text("default_view_id")).rules, rules);
        QVERIFY(readersAfterFreshSync(rig) == before);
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
        VERIFY_HOLDS(halfDone.steps[0].reason, "Only part of it");
        QCOMPARE(outcome(rig.apply(halfDone)), "done");
        QCOMPARE(rig.truth("workbooks", book.id()).rules.value(key), "Allow");
    }

    void aNewGroupGetsItsMembersAndNoRulesMeanNoForecast() {
        Rig rig({.workbooks = 40});
        rig.sync({"users", "groups", "workbooks", "projects"});
        const Plan plan = rig.apply(planCreateGroup("R&D, labs", rig.all("users").first(2)));
        QCOMPARE(outcome(plan), "done done done");
        QCOMPARE(rig.truth("groups", plan.steps[0].item.id).members.size(), 2);
        QCOMPARE(rig.named("groups", "R&D, labs").value("user_count"), 2);
        QCOMPARE(outcome(rig.apply(planCreateGroup("r&d, labs"))), "skipped");
        VERIFY_HOLDS(foresee(rig.database(), planEdits(rig.database(), {rig.freeWorkbook()},
                                                       {{"project_id", rig.named("projects", "Archive").id()}}))
                         .steps[0]
                         .detail(),
                     "is not known");
    }
};

TABWARDEN_SUITE(WhatIfTest)

} // namespace tw::test

#include "whatiftest.moc"
