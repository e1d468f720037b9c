#include "services/plans/plan.h"

#include "services/core/text.h"

#include <QUuid>

namespace tw {

QString statusName(StepStatus status) {
    static const QStringList names{"planned", "done", "skipped", "conflict", "failed", "unknown"};
    return names[int(status)];
}

QString Step::detail() const {
    return joinSentences(
        {reason, summary, status == StepStatus::Planned || status == StepStatus::Done ? warning : QString()});
}

Plan makePlan(const QString& title, const QList<Step>& steps) {
    return {QUuid::createUuid().toString(QUuid::WithoutBraces), title, steps};
}

} // namespace tw
