#include "services/operations/preview/outcome.h"

#include "services/core/text.h"
#include "services/engine/change.h"

namespace tw {
namespace {

const Step* failedTrialOf(const Plan& plan) {
    const auto found = std::ranges::find_if(plan.steps, [&plan](const Step& step) {
        return step.change->isTrial() && step.status == StepStatus::Failed && !step.needs.isEmpty() &&
               std::ranges::all_of(step.needs, [&plan](qsizetype tried) { return plan.steps[tried].partlyDone; });
    });
    return found == plan.steps.end() ? nullptr : &*found;
}

QString outcomeLabel(StepOutcome outcome) {
    return QStringList{Tr::tr("Failed"),   Tr::tr("Unknown"), Tr::tr("Conflict"),
                       Tr::tr("Not sent"), Tr::tr("Done"),    Tr::tr("No change needed")}[int(outcome)];
}

} // namespace

StepOutcome outcomeOf(const Plan& plan, const Step& step) {
    switch (step.status) {
    case StepStatus::Planned:
        return StepOutcome::NotSent;
    case StepStatus::Done:
        return StepOutcome::Done;
    case StepStatus::Skipped:
        return StepOutcome::NoChangeNeeded;
    case StepStatus::Conflict:
        return StepOutcome::Conflict;
    case StepStatus::Unknown:
        return StepOutcome::Unknown;
    case StepStatus::Failed:
        break;
    }
    const bool waited =
        std::ranges::any_of(step.needs, [&plan](qsizetype need) { return !plan.steps[need].wentWell(); });
    const bool wasTried = step.partlyDone || (step.change->isTrial() && hasFailedTrial(plan));
    return waited && !wasTried ? StepOutcome::NotSent : StepOutcome::Failed;
}

bool hasFailedTrial(const Plan& plan) {
    return failedTrialOf(plan) != nullptr;
}

QString describeProblem(const Plan& plan) {
    QMap<StepOutcome, QList<const Step*>> steps;
    for (const Step& step : plan.steps) {
        steps[outcomeOf(plan, step)] << &step;
    }
    const QList<const Step*> wrong =
        steps[StepOutcome::Failed] + steps[StepOutcome::Unknown] + steps[StepOutcome::Conflict];
    const int notSent = int(steps[StepOutcome::NotSent].size());
    const QString rest = notSent == 0 ? QString() : Tr::tr("%Ln other step(s) was(were) not sent.", nullptr, notSent);
    if (const Step* trial = failedTrialOf(plan)) {
        return joinSentences({Tr::tr("The password may be wrong, and %1 now holds it.").arg(inQuotes(trial->name)),
                              trial->reason, rest});
    }
    if (wrong.isEmpty()) {
        return notSent == 0 ? QString()
                            : Tr::tr("The plan was stopped, and %Ln step(s) was(were) not sent.", nullptr, notSent);
    }
    const Step& first = *wrong.first();
    if (plan.steps.size() == 1) {
        return first.reason;
    }
    const int done = int(steps[StepOutcome::Done].size());
    return joinSentences(
        {wrong.size() == 1 ? QString() : Tr::tr("%Ln step(s) did not go through.", nullptr, int(wrong.size())),
         Tr::tr("%1: %2").arg(inQuotes(first.name), first.reason), rest,
         done == 0 ? QString() : Tr::tr("%Ln step(s) was(were) done.", nullptr, done)});
}

QString statusLabel(const Plan& plan, const Step& step) {
    if (step.isHeldBack) {
        return Tr::tr("Held back");
    }
    if (step.status == StepStatus::Done && step.change->onlyStartsAJob()) {
        return Tr::tr("Started");
    }
    return step.status == StepStatus::Planned ? Tr::tr("Not started") : outcomeLabel(outcomeOf(plan, step));
}

QString tallyOf(const Plan& plan) {
    QMap<StepStatus, int> counts;
    int started = 0;
    int notSent = 0;
    for (const Step& step : plan.steps) {
        if (step.status == StepStatus::Failed && outcomeOf(plan, step) == StepOutcome::NotSent) {
            ++notSent;
        } else {
            ++(step.status == StepStatus::Done && step.change->onlyStartsAJob() ? started : counts[step.status]);
        }
    }
    return tallyOf(counts, started, notSent);
}

QString tallyOf(const QMap<StepStatus, int>& counts, int started, int notSent) {
    QStringList parts;
    const auto add = [&parts](int count, const QString& words) {
        parts << (count > 0 ? QStringList{words} : QStringList());
    };
    const auto of = [&counts](StepStatus status) { return counts.value(status); };
    add(of(StepStatus::Failed), Tr::tr("%Ln failed", nullptr, of(StepStatus::Failed)));
    add(of(StepStatus::Unknown), Tr::tr("%Ln unknown", nullptr, of(StepStatus::Unknown)));
    add(of(StepStatus::Conflict), Tr::tr("%Ln conflict(s)", nullptr, of(StepStatus::Conflict)));
    add(notSent, Tr::tr("%Ln not sent", nullptr, notSent));
    add(of(StepStatus::Planned), Tr::tr("%Ln not started", nullptr, of(StepStatus::Planned)));
    add(started, Tr::tr("%Ln started", nullptr, started));
    add(of(StepStatus::Done), Tr::tr("%Ln done", nullptr, of(StepStatus::Done)));
    add(of(StepStatus::Skipped), Tr::tr("%Ln needed no change", nullptr, of(StepStatus::Skipped)));
    return parts.join(", ");
}

} // namespace tw
