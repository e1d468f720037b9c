#include "services/operations/permissions/revoked.h"

#include "services/access/rulewords.h"
#include "services/core/text.h"
#include "services/engine/ownwrites.h"
#include "services/operations/permissions/setrules.h"
#include "services/reviews/review.h"

namespace tw {

Plan withoutRevokedRules(Database& database, Plan plan, const QString& savingPlanId) {
    const QStringList names = database.texts(R"(
        SELECT name FROM reviews WHERE closed_at >= (SELECT started_at FROM plans WHERE id = ?1)
            AND n NOT IN (SELECT review FROM review_plans WHERE plan_id = ?1))",
                                             {savingPlanId});
    for (const QString& name : database.texts("SELECT name FROM reviews WHERE closed_at NOT NULL AND n IN (SELECT "
                                              "review FROM review_plans WHERE plan_id = ?)",
                                              {savingPlanId})) {
        plan.notes.prepend(
            Tr::tr("This gives back access that the closed review %1 took away. Its evidence will still say "
                   "that the access was removed, so tell whoever relies on that evidence.")
                .arg(inQuotes(name)));
    }
    const Successors successors = names.isEmpty() ? Successors() : Successors(database);
    for (const QString& name : names) {
        QHash<QString, QStringList> revoked;
        for (const ReviewLine& line : currentLinesOf(database, reviewNamed(database, name))) {
            if (line.decision.word == revokeWord) {
                revoked[line.subject()] = line.capabilities;
            }
        }
        const auto isRevoked = [&](const QString& holderId, const RuleKey& key) {
            return revoked
                .value(ReviewLine::subjectOf(successors.of(holderId), key.scope, successors.of(key.granteeId)))
                .contains(key.capability);
        };
        for (Step& step : plan.steps) {
            if (const Rules leftOut = leaveOutAllows(database, step, isRevoked); !leftOut.isEmpty()) {
                step.warning = joinSentences(
                    {step.warning, Tr::tr("These permissions will not be restored, because the access review %1 has "
                                          "revoked them since: %2")
                                       .arg(inQuotes(name), describeRules(database, step.item.kind(), leftOut))});
            }
        }
    }
    return plan;
}

} // namespace tw
