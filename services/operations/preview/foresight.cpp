#include "services/operations/preview/foresight.h"

#include "services/core/text.h"
#include "services/engine/attempt.h"
#include "services/engine/journal.h"
#include "services/operations/preview/accessfacts.h"
#include "services/operations/preview/preview.h"

namespace tw {
namespace {

constexpr qsizetype mostNamedInForesight = 10;

/// The open steps that have a foresight, except those that expect to find an item which the plan has yet to make.
QList<qsizetype> stepsToForesee(const Plan& plan) {
    QList<qsizetype> indexes;
    QSet<QString> notMadeYet;
    for (qsizetype index = 0; index < plan.steps.size(); ++index) {
        const Step& step = plan.steps[index];
        if (step.isOpen() && !step.mayHaveTakenEffect() && step.change->hasForesight() &&
            (step.partOf == step.item.id || !notMadeYet.contains(step.item.id))) {
            indexes << index;
        }
        if (step.item.id.isEmpty() && !step.placeholder.isEmpty()) {
            notMadeYet << step.placeholder;
        }
    }
    return indexes;
}

/// A step loaded from the plan history already has the texts that its first preview added.
void addToStep(Step& step, const Foresight& foresight) {
    if (!step.summary.contains(foresight.summary)) {
        step.summary = joinSentences({step.summary, foresight.summary});
    }
    step.warnings = warningsOf(step);
    for (const Warning& warning : foresight.warnings) {
        if (!step.warning.contains(warning.text)) {
            step.warnings << warning;
            step.warning = joinSentences({step.warning, warning.text});
        }
    }
    step.hazards = foresight.hazards;
    step.optionalSecrets = foresight.optionalSecrets;
}

bool changesSources(const Step& step) {
    const Effect effect = step.effect();
    const auto* republication = std::get_if<Republication>(&effect);
    return republication != nullptr && !republication->sources.isEmpty();
}

class Foreseer {
public:
    Foreseer(Site* site, Plan plan, const QString& ownUserId, OnProgress onProgress, const std::stop_token& stop)
        : m_plan(std::move(plan)), m_run(site, m_plan.steps, ownUserId, stop), m_indexes(stepsToForesee(m_plan)),
          m_onProgress(std::move(onProgress)) {}

    Task<Plan> run() {
        // More steps than requests in flight, since they often wait for a list that they share.
        auto foreseeing = forEachIndex(m_indexes.size(), 4 * m_run.site->connection().parallel,
                                       [this](qsizetype index) { return foresee(m_indexes[index]); });
        co_await foreseeing;
        co_await foreseeAccess();
        const bool isResumed = co_await m_run.site->ask(isJournalled, m_plan.id);
        if (!isResumed) {
            leaveOutTheNeedless();
        }
        co_return std::as_const(m_plan);
    }

private:
    Task<> foresee(qsizetype index) {
        const StepRun run(&m_run, index, StepRun::Phase::Unsent);
        const auto [foresight, error] = co_await attempt(run.step().change->foresee(run));
        if (error && (endsThePlan(*error) || error->fault() == Fault::SignInRefused)) {
            throw Error(*error);
        }
        Step& step = m_plan.steps[index];
        addToStep(step, foresight);
        step.obstacle = error && error->fault() != Fault::Conflict ? error->message() : QString();
        if (error && error->fault() == Fault::Conflict) {
            step.status = StepStatus::Conflict;
            step.reason = error->message();
        }
        if (!foresight.needless.isEmpty()) {
            m_needless[index] = foresight.needless;
        }
        if (m_onProgress) {
            m_onProgress(++m_done, m_indexes.size());
        }
    }

    /// Who gains and loses by an overwrite is worked out from the server's rules, since a harm depends on it.
    Task<> foreseeAccess() {
        const QList<Alteration> alterations = alterationsOf(m_plan.steps);
        const auto republishes = [](const Alteration& each) {
            return std::holds_alternative<Republication>(each.effect);
        };
        if (std::ranges::none_of(alterations, republishes)) {
            co_return;
        }
        const auto [forecast, error] =
            co_await attempt(forecastFromServer(StepRun(&m_run, 0, StepRun::Phase::Unsent), alterations));
        if (error && endsThePlan(*error)) {
            throw Error(*error);
        }
        for (const qsizetype index : std::as_const(m_indexes)) {
            Step& step = m_plan.steps[index];
            // An undo gives its viewers back the source that they had.
            if (step.reverses || !step.isOpen() || !changesSources(step)) {
                continue;
            }
            const AccessForecast::Part part = forecast.parts.value(index);
            if (!part.cutOff.isEmpty()) {
                const QStringList names = co_await m_run.site->ask(namesOfUsers, Plan(), part.cutOff);
                step.hazards.append({Harm::LostConnect, Tr::tr("%Ln viewer(s) has(have) permission to connect to its "
                                                               "current data source, but not to the new one: %1.",
                                                               nullptr, int(part.cutOff.size()))
                                                            .arg(someOf(names, mostNamedInForesight))});
            } else if (!part.access || part.access->unsure) {
                step.hazards.append(
                    {Harm::LostConnect, joinSentences({Tr::tr("Could not check that all its viewers have permission to "
                                                              "connect to the new data source."),
                                                       error ? error->message() : QString()})});
            }
        }
    }

    void leaveOutTheNeedless() {
        QMap<QString, QStringList> namesByNote;
        for (const auto& [index, note] : m_needless.asKeyValueRange()) {
            namesByNote[note] << m_plan.steps[index].name;
        }
        for (const auto& [note, names] : namesByNote.asKeyValueRange()) {
            m_plan.notes << QString(note).replace(note.lastIndexOf("%1"), 2, someOf(names, mostNamedInForesight));
        }
        const QList<CommandLine> commands = m_plan.commands;
        m_plan = withoutSteps(m_plan, {m_needless.keyBegin(), m_needless.keyEnd()});
        m_plan.commands = commands;
    }

    Plan m_plan;
    PlanRun m_run;
    QList<qsizetype> m_indexes;
    OnProgress m_onProgress;
    qint64 m_done = 0;
    /// See `Foresight::needless`.
    QMap<qsizetype, QString> m_needless;
};

} // namespace

Task<Plan> foreseePlan(Site* site, Plan plan, OnProgress onProgress, std::stop_token stop) {
    if (stepsToForesee(plan).isEmpty()) {
        co_return plan;
    }
    const SignIn signIn = co_await site->open(stop);
    Foreseer foreseer(site, std::move(plan), signIn.userId, std::move(onProgress), stop);
    co_return co_await foreseer.run();
}

} // namespace tw
