#include "services/plans/journal.h"

#include "services/core/text.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace tw {

void journalPlan(Store& store, const Plan& plan) {
    if (isJournalled(store.database(), plan.id)) {
        return;
    }
    store.database().run("INSERT INTO plans VALUES (?, ?, ?, ?)", {plan.id, plan.title, isoNow(), orNull(plan.undoes)});
    for (qsizetype index = 0; index < plan.steps.size(); ++index) {
        journalStep(store, plan.id, index, plan.steps[index]);
    }
}

void journalStep(Store& store, const QString& planId, qsizetype index, const Step& step) {
    const auto json = [](const QJsonObject& values) {
        return QString::fromUtf8(QJsonDocument(values).toJson(QJsonDocument::Compact));
    };
    QJsonArray needs;
    std::ranges::copy(step.needs, std::back_inserter(needs));
    store.database().run(R"(
        INSERT INTO journal_rows (plan_id, position, action, kind, name, id, status, detail, "before", "after", updated_at,
                                  reason, summary, warning, needs)
        VALUES (?1, ?2, ?3, ?4, ?5, nullif(?6, ''), ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15)
        ON CONFLICT DO UPDATE SET id = nullif(?6, ''), status = ?7, detail = ?8, "before" = ?9, "after" = ?10,
                                  updated_at = ?11, reason = ?12)",
                         {planId, qint64(index + 1), step.action, step.item.stream->kind, step.name, step.item.id,
                          statusName(step.status), step.detail(), json(step.before), json(step.after), isoNow(),
                          step.reason, step.summary, step.warning, needs});
    store.touch("journal");
}

bool isJournalled(Database& database, const QString& planId) {
    return !database.value("SELECT 1 FROM plans WHERE id = ?", {planId}).isNull();
}

Plan loadPlan(Database& database, const QString& planId) {
    const QStringList ids = database.texts(
        "SELECT id FROM plans WHERE substr(id, 1, length(?1)) = ?1 AND length(?1) >= 6", {planId.trimmed().toLower()});
    if (ids.size() != 1) {
        throw Error(Fault::BadInput,
                    Tr::tr("The journal has no plan %1, or several that start so. `journal` lists their ids.")
                        .arg(inQuotes(planId)));
    }
    Plan plan{ids.first(), database.value("SELECT title FROM plans WHERE id = ?", {ids.first()}).toString()};
    database.each(R"(SELECT action, kind, id, name, "before", "after", summary, warning, status, reason, needs
                     FROM journal_rows WHERE plan_id = ? ORDER BY position)",
                  {plan.id}, [&](const Row& row) {
                      const auto json = [&row](int column) {
                          return QJsonDocument::fromJson(row.text(column).toUtf8());
                      };
                      Step& step = plan.steps.emplace_back(Step{row.text(0),
                                                                {findKind(row.text(1)), row.text(2)},
                                                                row.text(3),
                                                                json(4).object(),
                                                                json(5).object(),
                                                                row.text(6),
                                                                row.text(7),
                                                                statusNamed(row.text(8)),
                                                                row.text(9)});
                      for (const QJsonValue need : json(10).array()) {
                          step.needs << need.toInt();
                      }
                  });
    return plan;
}

} // namespace tw
