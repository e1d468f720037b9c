// How a provisional plan is replaced by the final one while its preview is open.

#include "services/core/text.h"
#include "services/engine/change.h"
#include "ui/kit/banner.h"
#include "ui/plans/plandialog.h"
#include "ui/plans/steptree.h"

namespace tw {
namespace {

/// The same for the steps of two plans that do the same job.
QString stepKey(const Step& step) {
    return step.action() + step.item.id + step.change->connectionId();
}

QSet<QString> stepKeys(const Plan& plan, const QList<qsizetype>& steps) {
    QSet<QString> keys;
    for (const qsizetype step : steps) {
        keys << stepKey(plan.steps[step]);
    }
    return keys;
}

} // namespace

void PlanDialog::finishPlanning(const Planner& makeFinal) {
    const auto showProgress = [this](const QString& text) {
        news().say(Tone::Plain,
                   joinSentences({tr("You can apply this plan once the connections of all other items have "
                                     "been checked, in case someone has edited one."),
                                  text}));
    };
    showProgress({});
    const auto showing = connect(&m_site.progress(), &Progress::changed, this, showProgress);
    m_site.launcher().start(
        this, makeFinal,
        [this, showing](const Plan& whole) {
            disconnect(showing);
            if (m_stage != Stage::Ended) {
                takeFinal(whole);
            }
        },
        [this, showing](const Error& error) {
            disconnect(showing);
            fail(error);
        });
}

void PlanDialog::takeFinal(const Plan& whole) {
    const auto isSame = [](const Step& first, const Step& second) {
        return stepKey(first) == stepKey(second) && first.detail() == second.detail();
    };
    if (std::ranges::equal(m_whole.steps, whole.steps, isSame)) {
        news().clear();
        m_whole = whole;
        weighChoice();
        return;
    }
    const QSet<QString> wereUnticked = stepKeys(m_whole, m_steps->steps().unticked());
    QSet<QString> gone = stepKeys(m_whole, m_steps->steps().allSteps());
    QSet<qsizetype> needed;
    for (const Step& step : whole.steps) {
        needed += QSet<qsizetype>(step.needs.begin(), step.needs.end());
    }
    QList<qsizetype> unticked;
    QList<qsizetype> added;
    QStringList names;
    for (qsizetype index = 0; index < whole.steps.size(); ++index) {
        const Step& step = whole.steps[index];
        const bool isNew = !gone.remove(stepKey(step));
        if (isNew) {
            added << index;
            names << inQuotes(step.name);
        }
        // Whoever has begun to choose among the steps has not chosen a new one. The others still need their trial.
        if (isNew ? !wereUnticked.isEmpty() && !needed.contains(index) : wereUnticked.contains(stepKey(step))) {
            unticked << index;
        }
    }
    names.removeDuplicates();
    news().say(
        Tone::Warning,
        joinSentences(
            {tr("The plan has changed, because someone has edited connections in Tableau."),
             added.isEmpty() ? QString() : tr("It has new steps for %1.").arg(someOf(names, 5)),
             added.isEmpty() || wereUnticked.isEmpty() ? QString() : tr("Check their ticks before you apply it."),
             gone.isEmpty() ? QString() : Tr::tr("%Ln step(s) is(are) no longer needed.", nullptr, int(gone.size()))}),
        added.isEmpty() || whole.steps.size() == 1 ? QString()
                                                   : Tr::tr("Select %Ln step(s)", nullptr, int(added.size())),
        [this, added] { m_steps->select(m_whole.makeFinal ? QList<qsizetype>() : added); });
    describe(whole, unticked);
}

} // namespace tw
