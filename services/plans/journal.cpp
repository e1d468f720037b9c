#include "services/plans/journal.h"

#include "services/core/text.h"

#include <QJsonDocument>

namespace tw {

void journalPlan(Store& store, const Plan& plan) {
    store.database().run("INSERT INTO plans VALUES (?, ?, ?)", {plan.id, plan.title, isoNow()});
    for (qsizetype index = 0; index < plan.steps.size(); ++index) {
        journalStep(store, plan.id, index, plan.steps[index]);
    }
}

void journalStep(Store& store, const QString& planId, qsizetype index, const Step& step) {
    const auto json = [](const QJsonObject& values) {
        return QString::fromUtf8(QJsonDocument(values).toJson(QJsonDocument::Compact));
    };
    store.database().run(R"(
        INSERT INTO journal_rows (plan_id, position, action, kind, name, id, status, detail, "before", "after", updated_at)
        VALUES (?1, ?2, ?3, ?4, ?5, nullif(?6, ''), ?7, ?8, ?9, ?10, ?11)
        ON CONFLICT DO UPDATE SET id = nullif(?6, ''), status = ?7, detail = ?8, "before" = ?9, updated_at = ?11)",
                         {planId, qint64(index + 1), step.action, step.item.stream->kind, step.name, step.item.id,
                          statusName(step.status), step.detail(), json(step.before), json(step.after), isoNow()});
    store.touch("journal");
}

} // namespace tw
