#include "services/operations/connections/aftermath.h"

#include "services/cache/connections.h"
#include "services/core/text.h"
#include "services/engine/change.h"
#include "services/jobs/insight.h"
#include "services/operations/connections/setlogin.h"
#include "services/operations/preview/warnings.h"
#include "services/operations/refreshes/incremental.h"
#include "services/operations/refreshes/refreshes.h"

namespace tw {
namespace {

/// After this long, the new owner may well have chosen that each person is asked for the password.
constexpr int daysOfLeaveToEmbed = 7;

bool hasEmbeddedAPassword(const Step& step) {
    return step.status == StepStatus::Done && step.action() == setLoginAction && step.change->needsSecret();
}

} // namespace

QList<DroppedLogin> loginsDroppedBy(Database& database, const Plan& plan) {
    QSet<QString> handled;
    for (const Step& step : plan.steps) {
        handled << step.item.id + step.change->connectionId();
    }
    QMap<QString, DroppedLogin> byKey;
    QSet<QString> withTrial;
    for (qsizetype index = 0; index < plan.steps.size(); ++index) {
        const Step& step = plan.steps[index];
        if (!changesOwner(step) || (step.status != StepStatus::Planned && !step.mayHaveTakenEffect())) {
            continue;
        }
        const auto note = [&](const Record& connection) {
            if (embedsAPassword(connection) && takesAPassword(connection) &&
                !handled.contains(step.item.id + connection.id())) {
                const Login login = Login::of(connection);
                byKey[login.key()].login = login;
                byKey[login.key()].uses.append({index, connection.id()});
                if (step.item.kind() != Kind::VirtualConnection &&
                    findRecord(database, step.item)[field::hasExtracts] == true) {
                    withTrial << login.key();
                }
            }
        };
        forEachDatabaseConnection(database, note, step.item);
    }
    for (DroppedLogin& dropped : byKey) {
        dropped.command.command = "connection update";
        dropped.command.addOption("--host", dropped.login.host)
            .addOption("--port", dropped.login.port)
            .addOption("--user", dropped.login.user)
            .addFlag("--no-trial", !withTrial.contains(dropped.login.key()))
            .addFlag("--password-stdin", true);
    }
    return byKey.values();
}

Plan withLoginEntered(Plan plan, const DroppedLogin& dropped, const QString& password) {
    const Login& login = dropped.login;
    for (const DroppedLogin::Use& use : dropped.uses) {
        const Step& owner = plan.steps.at(use.step);
        Step step = setLoginStep(owner.item, owner.name,
                                 {use.connectionId, login, login, LoginEdit::Password::Embed, login.describe(), true});
        step.needs = {use.step};
        step.secrets[step.change->secretNames().first()] = password;
        plan.steps << step;
    }
    if (!plan.commands.isEmpty()) {
        plan.commands << dropped.command;
    }
    return plan;
}

Plan planToEnterAgain(const Plan& applied, const QList<DroppedLogin>& dropped) {
    Plan plan = makePlan(Tr::tr("Embed the dropped passwords again"), {});
    for (const auto& [login, uses, command] : dropped) {
        for (const DroppedLogin::Use& use : uses) {
            const Step& owner = applied.steps.at(use.step);
            plan.steps << setLoginStep(owner.item, owner.name,
                                       {use.connectionId, login, login, LoginEdit::Password::Embed, login.describe()});
        }
        plan.commands << command;
    }
    return plan;
}

QStringList itemsLosingSignIns(Database& database, const Plan& plan) {
    QStringList names;
    for (const Step& step : plan.steps) {
        const auto note = [&](const Record& connection) {
            if (embedsAPassword(connection) && !takesAPassword(connection)) {
                names << step.name;
            }
        };
        if (changesOwner(step) && (step.status == StepStatus::Planned || step.mayHaveTakenEffect())) {
            forEachConnection(database, note, step.item);
        }
    }
    names.removeDuplicates();
    return names;
}

QMultiHash<QString, QString> loginsDroppedEarlier(Database& database) {
    QMultiHash<QString, QString> dropped;
    database.each(
        R"(
        SELECT id, embedded_logins, old_host,
               old_port, old_user
        FROM journal_facts j
        WHERE iif(action = ?, status = 'done', status IN ('done', 'unknown') AND embedded_logins NOT NULL)
            AND updated_at > ? AND NOT EXISTS (
                SELECT 1 FROM changes_rows c WHERE j.action != ?1 AND c.parent_id = j.id AND c.seen_at >= j.updated_at
                    AND c.kind GLOB '*connection*' AND (c.change = 'added' OR c.field = 'embed_password' AND c."after" IN ('true', '1')))
        ORDER BY updated_at, n)",
        {setLoginAction, isoTime(QDateTime::currentDateTimeUtc().addDays(-daysOfLeaveToEmbed))},
        [&](const QString& id, const QStringList& keys, const QString& host, const QString& port, const QString& user) {
            dropped.remove(id, Login{host, port, user}.key());
            for (const QString& key : keys) {
                dropped.insert(id, key);
            }
        });
    return dropped;
}

QList<Record> failingItemsOf(Database& database, const Plan& applied) {
    QSet<QString> passed;
    QList<ItemRef> changed;
    for (const Step& step : applied.steps) {
        if (step.change->isTrial()) {
            passed << step.item.id;
        } else if (hasEmbeddedAPassword(step)) {
            changed << step.item;
        }
    }
    const QHash<QString, qint64> failures = changed.isEmpty() ? QHash<QString, qint64>() : failuresInARow(database);
    QList<Record> failing;
    for (const ItemRef& item : std::as_const(changed)) {
        if (failures.contains(item.id) && !passed.contains(item.id)) {
            passed << item.id;
            failing << findRecord(database, item);
        }
    }
    failing.removeIf([](const Record& item) { return item.isNull(); });
    return failing;
}

QList<Record> extractsToTest(Database& database, const Plan& applied) {
    if (std::ranges::any_of(applied.steps, [](const Step& step) { return step.change->isTrial(); })) {
        return {};
    }
    QMap<QString, Record> bySecret;
    const QSet<QString> incremental = refreshedOnlyIncrementally(database);
    for (const Step& step : applied.steps) {
        if (!hasEmbeddedAPassword(step) || !refreshableKinds.contains(step.item.kind()) ||
            incremental.contains(step.item.id)) {
            continue;
        }
        const Record item = findRecord(database, step.item);
        const Record smallest = bySecret.value(step.change->secretNames().value(0));
        if (item[field::hasExtracts] == true && (smallest.isNull() || item[field::size] < smallest[field::size])) {
            bySecret[step.change->secretNames().value(0)] = item;
        }
    }
    QMap<QString, Record> byId;
    for (const Record& item : std::as_const(bySecret)) {
        byId[item.id()] = item;
    }
    return byId.values();
}

} // namespace tw
