#include "services/plans/plan.h"

#include <QUuid>

namespace tw {

QString statusName(StepStatus status) {
    static const QStringList names{"planned", "done", "skipped", "conflict", "failed", "unknown"};
    return names[int(status)];
}

QString Step::detail() const {
    QStringList parts{reason, summary,
                      status == StepStatus::Planned || status == StepStatus::Done ? warning : QString()};
    parts.removeAll(QString());
    return parts.join(' ');
}

Plan makePlan(const QString& title, const QList<Step>& steps) {
    return {QUuid::createUuid().toString(QUuid::WithoutBraces), title, steps};
}

} // namespace tw
