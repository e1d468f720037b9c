#include "services/plans/undo.h"

#include "services/core/text.h"
#include "services/plans/action.h"
#include "services/plans/journal.h"

#include <QJsonDocument>

namespace tw {
namespace {

bool mentions(const Step& step, const QString& id) {
    return step.item.id == id || QJsonDocument(step.after).toJson().contains(id.toUtf8());
}

} // namespace

Plan planUndo(Database& database, const QString& planId) {
    const Plan original = loadPlan(database, planId);
    Plan undo = makePlan(Tr::tr("Undo: %1").arg(original.title), {});
    undo.undoes = original.id;
    QHash<QString, qsizetype> remade;
    QHash<QString, qsizetype> relicensed;
    for (auto step = original.steps.crbegin(); step != original.steps.crend(); ++step) {
        if (step->status != StepStatus::Done && step->status != StepStatus::Unknown) {
            continue;
        }
        const qsizetype first = undo.steps.size();
        appendSteps(undo.steps, step->item.id.isEmpty() ? QList<Step>() : actionFor(*step).reverse(database, *step));
        if (undo.steps.size() == first) {
            undo.notes << (step->item.id.isEmpty()
                               ? Tr::tr("It is not known whether this happened; resume the plan first: %1")
                               : Tr::tr("This cannot be undone: %1"))
                              .arg(step->name + ": " + step->summary);
        }
        for (qsizetype index = first; index < undo.steps.size(); ++index) {
            Step& added = undo.steps[index];
            for (const auto& [id, maker] : remade.asKeyValueRange()) {
                if (!added.needs.contains(maker) && mentions(added, id)) {
                    added.needs << maker;
                }
            }
            // Only a licensed user can be given content back.
            if (const QString owner = added.after.value("owner_id").toString(); relicensed.contains(owner)) {
                added.needs << relicensed[owner];
            }
            if (added.before.contains("was")) {
                remade[added.before.value("was").toString()] = index;
            } else if (added.after.contains("site_role")) {
                relicensed[added.item.id] = index;
            }
        }
    }
    return undo;
}

QString latestUndoablePlan(Database& database) {
    const QStringList ids = database.texts(R"(
        SELECT plan_id FROM journal_rows WHERE status IN ('done', 'unknown') AND plan_id NOT IN (
            SELECT id FROM plans WHERE undoes NOT NULL UNION SELECT undoes FROM plans WHERE undoes NOT NULL)
        GROUP BY 1 ORDER BY max(n) DESC LIMIT 50)");
    for (const QString& id : ids) {
        if (!planUndo(database, id).steps.isEmpty()) {
            return id;
        }
    }
    return {};
}

} // namespace tw
