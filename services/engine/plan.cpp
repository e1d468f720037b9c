#include "services/engine/plan.h"

#include "services/core/text.h"
#include "services/engine/change.h"
#include "services/engine/premise.h"

#include <QUuid>

namespace tw {

namespace {

const QStringList statusNames{"planned", "done", "skipped", "conflict", "failed", "unknown"};

} // namespace

QString statusName(StepStatus status) {
    return statusNames[int(status)];
}

StepStatus statusNamed(const QString& name) {
    return statusNames.contains(name) ? StepStatus(statusNames.indexOf(name)) : StepStatus::Unknown;
}

QString Step::action() const {
    return change->action();
}

Effect Step::effect() const {
    return change->effect();
}

void Step::visitIds(const IdVisitor& visit) {
    visit(item.id);
    visit(item.parentId);
    change->visitIds(visit);
    for (const std::shared_ptr<Premise>& premise : std::as_const(premises)) {
        premise->visitIds(visit);
    }
}

QSet<QString> Step::ids() const {
    QSet<QString> found;
    Step(*this).visitIds([&found](const QString& id) { found << id; });
    found.remove(QString());
    return found;
}

QString Step::detail() const {
    QStringList sentences{reason, summary};
    if (status == StepStatus::Planned || status == StepStatus::Done) {
        sentences << warning << (access ? access->describe() : QString())
                  << (viewAccess ? Tr::tr("In its views: %1").arg(viewAccess->describe()) : QString());
    }
    return joinSentences(sentences);
}

Plan makePlan(const QString& title, const QList<Step>& steps) {
    return {newId(), title, steps};
}

QString newId() {
    return QUuid::createUuid().toString(QUuid::WithoutBraces);
}

void appendSteps(QList<Step>& steps, QList<Step> more) {
    for (Step& step : more) {
        for (qsizetype& need : step.needs) {
            need += steps.size();
        }
    }
    steps << more;
}

QStringList missingSecrets(const Plan& plan) {
    QStringList names;
    for (const Step& step : plan.steps) {
        // A trial that is done again takes the password of the steps that it tries.
        const bool isTriedAgain =
            step.change->isTrial() && step.isOpen() && plan.steps[step.needs.first()].secret.isEmpty();
        if (isTriedAgain || (step.isOpen() && step.change->needsSecret() && step.secret.isEmpty())) {
            names << step.change->secretName();
        }
    }
    names.removeDuplicates();
    return names;
}

Plan withSecret(Plan plan, const QString& name, const QString& secret) {
    for (Step& step : plan.steps) {
        if (step.change->needsSecret() && step.change->secretName() == name) {
            step.secret = secret;
        }
    }
    return plan;
}

Plan withoutSteps(Plan plan, QSet<qsizetype> unwanted, QList<qsizetype>* kept) {
    if (!unwanted.isEmpty()) {
        plan.commands.clear();
    }
    QHash<qsizetype, qsizetype> places;
    const QList<Step> all = std::exchange(plan.steps, {});
    for (qsizetype index = 0; index < all.size(); ++index) {
        Step step = all[index];
        for (qsizetype& need : step.needs) {
            if (unwanted.contains(need)) {
                unwanted << index;
            }
            need = places.value(need);
        }
        if (!unwanted.contains(index)) {
            places[index] = plan.steps.size();
            plan.steps << step;
            if (kept != nullptr) {
                kept->append(index);
            }
        }
    }
    return plan;
}

} // namespace tw
