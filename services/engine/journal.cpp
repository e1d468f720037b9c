#include "services/engine/journal.h"

#include "services/core/text.h"

#include <QJsonDocument>

namespace tw {
namespace {

struct StepJson {
    QJsonObject before;
    QJsonObject after;
    QJsonObject state;
};

/// All of a step that is stored as JSON, but for its premises and needs.
void codeStep(Step& step, StepJson& json, Codec::Way way) {
    Codec before(json.before, way, step.item.kind());
    Codec after(json.after, way, step.item.kind());
    Codec state(json.state, way, step.item.kind());
    step.change->code(before, after);
    before(journalkey::was, step.placeholder);
    state(journalkey::partlyDone, step.partlyDone);
    state(journalkey::leftAt, step.leftAt);
    state(journalkey::reverses, step.reverses);
    state("part_of", step.partOf);
    state(journalkey::madeIds, step.madeIds);
    state("hazards", step.hazards);
    state("allowed", step.allowed);
    QString parentKind = step.item.parent().isNull() ? QString() : kindName(step.item.parent().kind());
    state("parent_kind", parentKind);
    state("parent_id", step.item.parentId);
    step.item.parentStream = parentKind.isEmpty() ? nullptr : &journalledKind(parentKind);
}

QString jsonText(const QJsonDocument& json) {
    return QString::fromUtf8(json.toJson(QJsonDocument::Compact));
}

Error damagedStep(const QString& name) {
    return {Fault::BadInput, Tr::tr("The step on %1 in the plan history is damaged, so its plan cannot be resumed or "
                                    "undone. Restore the record file from a backup.")
                                 .arg(inQuotes(name))};
}

Step stepFrom(const JournalEntry& entry, const StepTypes& types, qsizetype index) {
    const auto parsed = [&entry](const QString& text) {
        const QJsonDocument json = QJsonDocument::fromJson(text.toUtf8());
        if (json.isNull() && !text.isEmpty()) {
            throw damagedStep(entry.name);
        }
        return json;
    };
    Step step{.item = {&journalledKind(entry.kind), entry.id},
              .name = entry.name,
              .change = types.makeChange(entry.action),
              .summary = entry.summary,
              .warning = entry.warning,
              .status = statusNamed(entry.status),
              .reason = entry.reason};
    StepJson json{parsed(entry.before).object(), parsed(entry.after).object(), parsed(entry.state).object()};
    codeStep(step, json, Codec::Way::Read);
    for (const QJsonValue stored : json.state.value("premises").toArray()) {
        QJsonObject object = stored.toObject();
        Codec codec(object, Codec::Way::Read, step.item.kind());
        step.premises.emplace_back(types.makePremise(object.value("premise").toString()))->code(codec);
    }
    for (const QJsonValue need : parsed(entry.needs).array()) {
        if (need.toInteger(-1) < 0 || need.toInteger() >= index) {
            throw damagedStep(entry.name);
        }
        step.needs << need.toInteger();
    }
    return step;
}

} // namespace

JournalEntry JournalEntry::of(const Step& step) {
    Step coded = step;
    StepJson json;
    codeStep(coded, json, Codec::Way::Write);
    QJsonArray premises;
    for (const std::shared_ptr<Premise>& premise : step.premises) {
        QJsonObject object{{"premise", premise->name()}};
        Codec codec(object, Codec::Way::Write, step.item.kind());
        premise->code(codec);
        premises << object;
    }
    json.state["premises"] = premises;
    QJsonArray needs;
    for (const qsizetype need : step.needs) {
        needs << qint64(need);
    }
    return {.action = step.action(),
            .kind = kindName(step.item.kind()),
            .id = step.item.id,
            .name = step.name,
            .status = statusName(step.status),
            .detail = step.detail(),
            .summary = step.summary,
            .warning = step.warning,
            .reason = step.reason,
            .before = jsonText(QJsonDocument(json.before)),
            .after = jsonText(QJsonDocument(json.after)),
            .needs = jsonText(QJsonDocument(needs)),
            .state = jsonText(QJsonDocument(json.state))};
}

void journalPlan(Store& store, const QUrl& server, const QString& author, const Plan& plan,
                 const QList<JournalEntry>& entries) {
    if (isJournalled(store.database(), plan.id)) {
        store.database().run("UPDATE plans SET reason = coalesce(reason || '; ', '') || ?1 WHERE id = ?2 AND NOT "
                             "instr(coalesce(reason, ''), ?1) AND ?1 != ''",
                             {plan.reason, plan.id});
        return;
    }
    store.database().run(
        "INSERT INTO plans VALUES (?, ?, ?, ?, ?, (SELECT json_group_array(server) FROM site), ?, ?, ?)",
        {plan.id, plan.title, isoNow(), orNull(plan.undoes), server.toString(), author, orNull(plan.reason),
         orNull(plan.unread)});
    for (qsizetype index = 0; index < entries.size(); ++index) {
        journalStep(store, plan.id, index, entries[index]);
    }
}

void journalStep(Store& store, const QString& planId, qsizetype index, const JournalEntry& entry) {
    store.database().run(R"(
        INSERT INTO journal_rows (plan_id, position, action, kind, name, id, status, detail, "before", "after", updated_at,
                                  reason, summary, warning, needs, state)
        VALUES (?1, ?2, ?3, ?4, ?5, nullif(?6, ''), ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16)
        ON CONFLICT DO UPDATE SET id = nullif(?6, ''), status = ?7, detail = ?8, "before" = ?9, "after" = ?10,
                                  updated_at = ?11, reason = ?12, state = ?16)",
                         {planId, qint64(index + 1), entry.action, entry.kind, entry.name, entry.id, entry.status,
                          entry.detail, entry.before, entry.after, isoNow(), entry.reason, entry.summary, entry.warning,
                          entry.needs, entry.state});
}

QList<PlanSummary> summarizePlans(Database& database, const StepTypes& types) {
    QHash<QString, PlanSummary> byId;
    database.each(
        "SELECT plan_id, status, count(*), group_concat(name, char(10)), min(updated_at), action FROM journal_rows "
        "GROUP BY plan_id, status, action",
        {},
        [&](const QString& planId, const QString& statusName, qint64 steps, const QString& names,
            const QString& updatedAt, const QString& action) {
            PlanSummary& plan = byId[planId];
            const StepStatus status = statusNamed(statusName);
            const bool onlyStarted =
                status == StepStatus::Done && types.hasChange(action) && types.makeChange(action)->onlyStartsAJob();
            (onlyStarted ? plan.started : plan.counts[status]) += int(steps);
            plan.names += names + '\n';
            plan.appliedAt = plan.appliedAt.isEmpty() ? updatedAt : std::min(plan.appliedAt, updatedAt);
        });
    QList<PlanSummary> plans;
    database.each(
        "SELECT id, title, author, reason, unread NOT NULL FROM plans ORDER BY rowid DESC", {},
        [&](const QString& id, const QString& title, const QString& author, const QString& reason, bool mayLackSteps) {
            PlanSummary& plan = plans.emplace_back(byId.value(id));
            plan.id = id;
            plan.title = title;
            plan.author = author;
            plan.reason = reason;
            plan.mayLackSteps = mayLackSteps;
        });
    const QStringList undone = database.texts("SELECT DISTINCT undoes FROM plans WHERE undoes NOT NULL");
    for (PlanSummary& plan : plans) {
        plan.undone = undone.contains(plan.id) ? int(undoneSteps(database, plan.id).size()) : 0;
    }
    return plans;
}

QSet<qsizetype> undoneSteps(Database& database, const QString& planId) {
    QSet<qsizetype> undone;
    // An undo of format 2 does not say which step each of its own takes back, so its item has to tell.
    database.each(R"(
        SELECT coalesce(u.reverses, (
            SELECT s.position - 1 FROM journal_facts s WHERE s.plan_id = ?1 AND s.id = u.id))
        FROM journal_facts u WHERE u.status IN ('done', 'skipped') AND u.plan_id IN (SELECT value FROM json_each(?2)))",
                  {planId, standingUndosOf(database, planId)}, [&undone](std::optional<qint64> step) {
                      if (step) {
                          undone << *step;
                      }
                  });
    return undone;
}

bool isJournalled(Database& database, const QString& planId) {
    return !database.value("SELECT 1 FROM plans WHERE id = ?", {planId}).isNull();
}

QString journalMark(Database& database, const QString& planId) {
    return fingerprintOf({}, database.texts(R"(
        SELECT status || coalesce(id, '') FROM journal_rows
        WHERE plan_id IN (SELECT id FROM plans WHERE ?1 IN (id, undoes)) ORDER BY n)",
                                            {planId}));
}

Plan loadPlan(Database& database, const StepTypes& types, const QString& planId, const Successors& successors) {
    QList<Plan> found;
    database.each(
        "SELECT id, title, undoes, unread FROM plans WHERE substr(id, 1, length(?1)) = ?1 AND length(?1) >= 6",
        {planId.trimmed().toLower()},
        [&found](const QString& id, const QString& title, const QString& undoes, const QString& unread) {
            found.append({.id = id,
                          .title = title,
                          .notes = unread.isEmpty() ? QStringList() : QStringList{unread},
                          .fallsShort = !unread.isEmpty(),
                          .unread = unread,
                          .undoes = undoes});
        });
    if (found.size() != 1) {
        throw Error(Fault::BadInput, Tr::tr("The plan history has no plan %1, or has several whose ids start with "
                                            "that. On the command line, `journal` lists the ids.")
                                         .arg(inQuotes(planId)));
    }
    Plan plan = found.first();
    database.each(
        R"(SELECT action, kind, id, name, status, detail, summary, warning, reason, "before", "after", needs, state,
                     updated_at FROM journal_rows WHERE plan_id = ? ORDER BY position)",
        {plan.id}, [&](const Row& row) {
            const auto json = [&](const char* column) { return successors.inJson(row.text(column)); };
            const JournalEntry entry{row.text("action"),  row.text("kind"),    successors.of(row.text("id")),
                                     row.text("name"),    row.text("status"),  row.text("detail"),
                                     row.text("summary"), row.text("warning"), row.text("reason"),
                                     json("before"),      json("after"),       row.text("needs"),
                                     json("state")};
            Step& step = plan.steps.emplace_back(stepFrom(entry, types, plan.steps.size()));
            // A step of format 2 has only the time at which it was journalled.
            if (entry.state.isEmpty()) {
                step.leftAt = row.text("updated_at");
            }
        });
    return plan;
}

QStringList standingUndosOf(Database& database, const QString& planId) {
    QStringList undos = database.texts(R"(
        SELECT id FROM plans p WHERE undoes = ? AND EXISTS (
            SELECT 1 FROM journal_facts WHERE plan_id = p.id AND
                (status IN ('done', 'skipped', 'unknown') OR partly_done))
        ORDER BY rowid)",
                                       {planId});
    undos.removeIf([&database](const QString& id) { return !standingUndosOf(database, id).isEmpty(); });
    return undos;
}

void requireResumable(Database& database, const QString& planId) {
    if (const QStringList undos = standingUndosOf(database, planId); !undos.isEmpty()) {
        throw Error(Fault::BadInput,
                    Tr::tr("This plan was undone, by the plan %1, so it cannot be resumed. Make a new plan.")
                        .arg(undos.last()));
    }
}

} // namespace tw
