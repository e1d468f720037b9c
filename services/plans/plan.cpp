#include "services/plans/plan.h"

#include "services/core/text.h"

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

QString AccessChange::describe() const {
    if (gains.isEmpty() && loses.isEmpty()) {
        return unsure ? Tr::tr("Who gains or loses access is not known: sync permissions.")
                      : Tr::tr("Nobody gains or loses access.");
    }
    const QString gain =
        gains.isEmpty() ? Tr::tr("Nobody gains") : countOf(gains.size(), Tr::tr("person gains"), Tr::tr("people gain"));
    const QString lose =
        loses.isEmpty() ? Tr::tr("nobody loses") : countOf(loses.size(), Tr::tr("loses"), Tr::tr("lose"));
    return joinSentences({Tr::tr("%1 access, %2 it.").arg(gain, lose),
                          unsure ? Tr::tr("There may be more: some rules have not been read.") : QString()});
}

QString Step::describeAccess() const {
    return joinSentences({access ? access->describe() : QString(),
                          viewAccess ? Tr::tr("In its views: %1").arg(viewAccess->describe()) : QString()});
}

QString Step::detail() const {
    const bool holds = status == StepStatus::Planned || status == StepStatus::Done;
    return joinSentences({reason, summary, holds ? warning : QString(), holds ? describeAccess() : QString()});
}

Plan makePlan(const QString& title, const QList<Step>& steps) {
    return {QUuid::createUuid().toString(QUuid::WithoutBraces), title, steps};
}

void appendSteps(QList<Step>& steps, QList<Step> more) {
    for (Step& step : more) {
        for (qsizetype& need : step.needs) {
            need += steps.size();
        }
    }
    steps << more;
}

Plan withoutSteps(Plan plan, QSet<qsizetype> unwanted) {
    if (!unwanted.isEmpty()) {
        plan.command.reset();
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
        }
    }
    return plan;
}

QString namesOf(const QList<Record>& items) {
    if (items.size() == 1) {
        return inQuotes(items.first().name());
    }
    const bool oneKind = !items.isEmpty() && std::ranges::all_of(items, [&](const Record& item) {
        return &item.stream() == &items.first().stream();
    });
    return countOf(items.size(), Tr::tr("item"), oneKind ? items.first().stream().plural.toLower() : Tr::tr("items"));
}

} // namespace tw
