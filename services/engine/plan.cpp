#include "services/engine/plan.h"

#include "services/core/text.h"
#include "services/engine/change.h"
#include "services/engine/premise.h"

#include <QUuid>

namespace tw {

namespace {

const QStringList statusNames{"planned", "done", "skipped", "conflict", "failed", "unknown"};

QStringList secretsWelcomeTo(const Step& step) {
    QStringList names;
    std::ranges::transform(step.hazards, std::back_inserter(names), &Hazard::avertedBy);
    names.removeAll(QString());
    return names + step.optionalSecrets.keys();
}

void holdBackIfNeeded(Step& step, const Plan& plan) {
    QString why = step.obstacle.isEmpty() ? step.refusalFor(step.hazards) : step.obstacle;
    const bool isInTheWayOfAnUndo = step.reverses && step.obstacle.isEmpty() && !why.isEmpty();
    for (const qsizetype need : std::as_const(step.needs)) {
        if (why.isEmpty() && plan.steps.at(need).isHeldBack) {
            why = Tr::tr("It depends on step %1 (%2), which is held back.")
                      .arg(QString::number(need + 1), plan.steps.at(need).name);
        }
    }
    if (!why.isEmpty()) {
        step.isHeldBack = true;
        step.status = isInTheWayOfAnUndo ? StepStatus::Conflict : StepStatus::Failed;
        step.reason = Tr::tr("This step will not be sent. %1").arg(why);
    }
}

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
    visit(partOf);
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

QString Step::refusalFor(const QList<Hazard>& found) const {
    QStringList sentences;
    QStringList options;
    for (const Hazard& hazard : found) {
        if (!allowed.contains(hazard.harm) && !averts(hazard)) {
            sentences << hazard.text;
            options << "--allow " + harmName(hazard.harm);
        }
    }
    options.removeDuplicates();
    if (!options.isEmpty()) {
        sentences << Tr::tr("To go ahead all the same, accept the risk by ticking its box in the window's preview. On "
                            "the command line, add %1.")
                         .arg(options.join(' '));
    }
    return joinSentences(sentences);
}

QString Step::detail() const {
    QStringList sentences{reason};
    const bool hasProspects = isOpen() || isHeldBack || status == StepStatus::Done;
    for (const Hazard& hazard : hasProspects ? hazards : QList<Hazard>()) {
        if (allowed.contains(hazard.harm) && !averts(hazard)) {
            sentences << Tr::tr("Risk allowed (%1): %2").arg(harmName(hazard.harm), hazard.text);
        }
    }
    sentences << summary;
    if (hasProspects) {
        sentences << (reason.contains(warning) ? QString() : warning) << (access ? access->describe() : QString())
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

QList<Warning> warningsOf(const Step& step) {
    return step.warnings.isEmpty() && !step.warning.isEmpty() ? QList<Warning>{{step.warning}} : step.warnings;
}

QStringList missingSecrets(const Plan& plan) {
    QStringList names;
    for (const Step& step : plan.steps) {
        // Repeating a test repeats the steps that it tests, so their password is needed again.
        if (step.change->isTrial() && step.isOpen() && plan.steps[step.needs.first()].secrets.isEmpty()) {
            names << plan.steps[step.needs.first()].change->secretNames();
        }
        for (const QString& name : step.willBeSent() ? step.change->secretNames() : QStringList()) {
            if (!step.secrets.contains(name)) {
                names << name;
            }
        }
    }
    names.removeDuplicates();
    return names;
}

QStringList welcomeSecrets(const Plan& plan) {
    QStringList names;
    for (const Step& step : plan.steps) {
        for (const QString& name : step.isOpen() || step.isHeldBack ? secretsWelcomeTo(step) : QStringList()) {
            if (!step.secrets.contains(name)) {
                names << name;
            }
        }
    }
    names.removeDuplicates();
    return names;
}

Plan withSecret(Plan plan, const QString& name, const QString& secret) {
    for (Step& step : plan.steps) {
        if (!secret.isEmpty() && (step.change->secretNames() + secretsWelcomeTo(step)).contains(name)) {
            step.secrets[name] = secret;
        }
    }
    return withHarmsAllowed(std::move(plan), {});
}

Plan withHarmsAllowed(Plan plan, const Harms& harms) {
    for (Step& step : plan.steps) {
        for (const Hazard& hazard : std::as_const(step.hazards)) {
            if (harms.contains(hazard.harm) && !step.allowed.contains(hazard.harm)) {
                step.allowed << hazard.harm;
            }
        }
        if (std::exchange(step.isHeldBack, false)) {
            step.status = StepStatus::Planned;
            step.reason.clear();
        }
        if (step.isOpen() && !step.mayHaveTakenEffect()) {
            holdBackIfNeeded(step, plan);
        }
    }
    return plan;
}

Plan withoutSteps(Plan plan, QSet<qsizetype> unwanted, QList<qsizetype>* kept) {
    if (!unwanted.isEmpty()) {
        plan.commands.clear();
        plan.recordLast = {};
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
