#include "services/engine/executor.h"

#include "services/cache/sitechange.h"
#include "services/core/log.h"
#include "services/core/text.h"
#include "services/engine/attempt.h"
#include "services/engine/journal.h"
#include "services/engine/planserver.h"
#include "services/sync/rulesync.h"
#include "services/tableau/listing.h"

namespace tw {
namespace {

QString planLockOf(const QString& cachePath) {
    return cachePath + ".plan-lock";
}

/// For each step, the steps that must have ended before it starts.
QList<QList<qsizetype>> predecessorsOf(Database& database, const QList<Step>& steps) {
    QList<QList<qsizetype>> predecessors;
    QHash<QString, qsizetype> lastHolder;
    QList<qsizetype> sinceLastAlone;
    std::optional<qsizetype> lastAlone;
    for (const Step& step : steps) {
        const qsizetype index = predecessors.size();
        QList<qsizetype>& earlier = predecessors.emplace_back(step.needs);
        const QStringList keys = step.change->locks(database, step) + QStringList{step.subjectId()};
        for (const QString& key : keys) {
            if (!key.isEmpty()) {
                earlier << lastHolder.value(key, index);
                lastHolder[key] = index;
            }
        }
        earlier << lastAlone.value_or(index);
        if (step.change->runsAlone(step)) {
            earlier << std::exchange(sinceLastAlone, {});
            lastAlone = index;
        } else {
            sinceLastAlone << index;
        }
        earlier.removeAll(index);
    }
    return predecessors;
}

/// The number of the history's last change before an earlier run sent the plan's step on this item. Only the second in
/// which it did so is known. If no run has sent one, this is the very last change.
qint64 lastChangeBeforeEarlierRun(Database& database, const QString& planId, const QString& itemId) {
    const QVariant sentAt = database.value(
        "SELECT updated_at FROM journal_rows WHERE id = ? AND +plan_id = ? AND status = 'unknown'", {itemId, planId});
    return sentAt.isNull() ? lastChangeNumber(database) : lastChangeNumberBefore(database, sentAt.toString());
}

class Executor {
public:
    Executor(Site* site, const Plan& plan, QList<QList<qsizetype>> predecessors, ApplyOptions options,
             const QString& ownUserId, const std::stop_token& stop)
        : m_plan(plan), m_options(std::move(options)),
          m_run(site, plan.steps, ownUserId, stop, m_options.sharesReadsFor), m_places(3 * site->connection().parallel),
          m_tickets(plan.steps.size()), m_ended(plan.steps.size()), m_predecessors(std::move(predecessors)),
          m_dependents(plan.steps.size()), m_lastChangeWhenSent(plan.steps.size()) {
        m_run.giveUpPlace = [this](qsizetype index) { m_tickets[index].reset(); };
        m_run.halt = m_options.halt;
        m_run.onBytes = m_options.onBytes;
        m_run.patience = m_options.patience;
        m_run.jobDeadline = m_options.jobDeadline;
        for (qsizetype index = 0; index < plan.steps.size(); ++index) {
            for (const qsizetype need : plan.steps[index].needs) {
                m_dependents[need] << index;
            }
        }
        reopenTrials();
    }

    Task<Plan> run() {
        // Start more tasks than may run at once, since some only wait for other steps.
        auto all = forEachIndex(m_plan.steps.size(), 8 * m_places.width(),
                                [this](qsizetype index) { return runInTurn(index); });
        co_await all;
        if (const std::optional<Error> error = co_await attempt(settleRules(m_run.site, m_relocated, m_run.stop))) {
            m_plan.notes << Tr::tr("Some permissions that now apply to the moved or new items could not be read. Sync "
                                   "to get them. %1")
                                .arg(error->message());
        }
        m_plan.steps = {m_run.steps.begin(), m_run.steps.end()};
        co_return std::as_const(m_plan);
    }

private:
    void reopenTrials() {
        const auto isOpen = [this](qsizetype index) { return m_run.steps[index].isOpen(); };
        for (qsizetype index = 0; index < m_dependents.size(); ++index) {
            const Step& trial = m_run.steps[index];
            if (!trial.change->isTrial() || (!trial.isOpen() && std::ranges::none_of(m_dependents[index], isOpen))) {
                continue;
            }
            for (const qsizetype tried : trial.needs + QList<qsizetype>{index}) {
                if (Step& step = m_run.steps[tried]; step.status == StepStatus::Done) {
                    step.status = StepStatus::Planned;
                    step.partlyDone = true;
                }
            }
        }
    }

    Task<> failWhatWasTried(qsizetype trial, QString why) {
        const Ending ending{StepStatus::Failed,
                            joinSentences({Tr::tr("The change was sent, but the test that followed it failed."), why}),
                            Reading::partlyDone()};
        const QList<qsizetype> tried = m_run.steps[trial].needs;
        for (const qsizetype index : tried) {
            co_await record(index, ending);
        }
    }

    Task<> runInTurn(qsizetype index) {
        const auto release = qScopeGuard([this, index] { m_ended[index].open(); });
        for (const qsizetype earlier : m_predecessors.at(index)) {
            co_await m_ended[earlier].opened();
        }
        m_tickets[index].emplace(co_await m_places.enter(Priority::Interactive, m_run.stop));
        const auto leaving = qScopeGuard([this, index] { m_tickets[index].reset(); });
        if (!m_options.halt.stop_requested() && !m_broken && m_run.steps[index].isOpen()) {
            const std::optional<Error> error = co_await attempt(runStep(index));
            m_broken = m_broken || error;
            if (error) {
                throw Error(*error);
            }
        }
        passOnId(index);
    }

    Task<> runStep(qsizetype index) {
        const Step& step = m_run.steps[index];
        if (m_options.onStart) {
            m_options.onStart(index);
        }
        const bool wasUnknown = step.status == StepStatus::Unknown;
        Ending ending{StepStatus::Failed, unmetNeed(step)};
        if (ending.reason.isEmpty()) {
            const StepRun run(&m_run, index,
                              step.mayHaveTakenEffect() ? StepRun::Phase::SentEarlier : StepRun::Phase::Unsent);
            auto trying = attemptStep(run, [this, index] { return journalSending(index); });
            ending = co_await trying;
            if (step.change->isTrial() && ending.status == StepStatus::Failed) {
                co_await failWhatWasTried(index, ending.reason);
            }
        }
        // A failure of this attempt does not tell whether the earlier attempt took effect.
        if (wasUnknown && ending.status == StepStatus::Failed && ending.reading.state != Reading::State::PartlyDone) {
            ending.status = StepStatus::Unknown;
        }
        co_await record(index, ending);
        if (step.mayHaveTakenEffect()) {
            co_await m_run.reads.noteWritten(m_run.steps[index].item);
            noteEffect(index);
        }
        if (m_options.onStep) {
            m_options.onStep(index, step);
        }
    }

    QString unmetNeed(const Step& step) const {
        for (const qsizetype need : step.needs) {
            if (const Step& needed = m_run.steps[need]; !needed.wentWell()) {
                return Tr::tr("Nothing was sent, because this step depends on step %1 (%2), which did not go through.")
                    .arg(QString::number(need + 1), needed.name);
            }
        }
        return {};
    }

    Task<> journalSending(qsizetype index) {
        Step& step = m_run.steps[index];
        step.status = StepStatus::Unknown;
        step.reason = Tr::tr(
            "This step was being sent when Tabwarden stopped. Resume the plan to find out whether it took effect.");
        const auto stored =
            m_run.site->cache().write([planId = m_plan.id, index, entry = JournalEntry::of(step)](Store& store) {
                journalStep(store, planId, index, entry);
                return lastChangeNumber(store.database());
            });
        const qint64 lastChange = co_await stored;
        m_lastChangeWhenSent[index] = m_lastChangeWhenSent[index].value_or(lastChange);
    }

    QFuture<void> record(qsizetype index, const Ending& ending) {
        Step& step = m_run.steps[index];
        const Reading& reading = ending.reading;
        step.status = ending.status;
        step.reason = m_run.site->session().transport().redactor()(ending.reason);
        qCDebug(logPlan).noquote() << m_plan.id << index + 1 << step.action() << statusName(step.status);
        step.partlyDone = step.partlyDone || reading.state == Reading::State::PartlyDone;
        if (step.item.id.isEmpty() && !reading.id.isEmpty()) {
            step.item.id = reading.id;
            m_run.stepsByItem[reading.id] << index;
        }
        step.madeIds.insert(reading.madeIds);
        if (!reading.updatedAt.isEmpty()) {
            step.leftAt = reading.updatedAt;
        }
        const bool written = step.status == StepStatus::Done || reading.state == Reading::State::PartlyDone;
        return m_run.site->cache().write([planId = m_plan.id, index, step, written,
                                          whenSent = m_lastChangeWhenSent[index],
                                          entry = JournalEntry::of(step)](Store& store) {
            const qint64 beforeSending =
                whenSent ? *whenSent : lastChangeBeforeEarlierRun(store.database(), planId, step.item.id);
            journalStep(store, planId, index, entry);
            const qint64 lastChange = lastChangeNumber(store.database());
            step.change->keep(store, step, written);
            if (written) {
                claimChanges(store.database(), lastChange, planId, step.effect(), step.item.id, beforeSending);
            }
        });
    }

    void noteEffect(qsizetype index) {
        const Step& step = m_run.steps[index];
        if (step.change->runsAlone(step)) {
            m_run.reads.forgetRules();
        }
        if (step.status != StepStatus::Done) {
            return;
        }
        m_run.doneNow << index;
        const Effect effect = step.effect();
        const auto* edit = std::get_if<ItemEdit>(&effect);
        if ((edit != nullptr && edit->relocates()) || std::holds_alternative<Creation>(effect)) {
            m_relocated << step.item.id;
        }
    }

    /// Gives the steps that need this one the ids of what it made.
    void passOnId(qsizetype index) {
        const Step& made = m_run.steps[index];
        if (made.placeholder.isEmpty() || made.item.id.isEmpty() || !made.wentWell()) {
            return;
        }
        QMap<QString, QString> ids = made.madeIds;
        ids[made.placeholder] = made.item.id;
        for (const qsizetype later : m_dependents.at(index)) {
            if (const QString id = ids.value(m_run.steps[later].item.id); !id.isEmpty()) {
                m_run.stepsByItem[id] << later;
            }
            m_run.steps[later].visitIds([&ids](QString& id) { id = ids.value(id, id); });
        }
    }

    Plan m_plan;
    ApplyOptions m_options;
    PlanRun m_run;
    /// Limits the steps under way. It admits more than the request queue does, so that the queue stays full while steps
    /// are being journalled or wait for a shared list.
    Gate m_places;
    /// Each step's ticket for `m_places`, while it holds one.
    std::vector<std::optional<Gate::Ticket>> m_tickets;
    std::vector<Latch> m_ended;
    QList<QList<qsizetype>> m_predecessors;
    /// For each step, those that need it.
    QList<QList<qsizetype>> m_dependents;
    /// For each step that this run has sent, the number of the history's last change at that moment.
    std::vector<std::optional<qint64>> m_lastChangeWhenSent;
    /// The ids of the items that may now inherit their permissions from a different project.
    QStringList m_relocated;
    /// The journal cannot be written, so nothing more may be sent.
    bool m_broken = false;
};

/// The plan with its steps as the journal has them, so that a first run and a resumed one work from the same data.
/// Another process may also have taken it further.
Plan asJournalled(Database& database, const StepTypes& types, Plan plan) {
    const QList<Step> given = std::exchange(plan.steps, loadPlan(database, types, plan.id).steps);
    for (qsizetype index = 0; index < std::min(given.size(), plan.steps.size()); ++index) {
        Step& step = plan.steps[index];
        step.secrets = given[index].secrets;
        step.hazards = given[index].hazards;
        step.allowed = given[index].allowed;
        step.obstacle = given[index].obstacle;
        step.access = given[index].access;
        step.viewAccess = given[index].viewAccess;
        step.previewHolds = given[index].previewHolds;
    }
    return plan;
}

/// Journals the plan, and returns it in the form in which it is to run.
Plan beginPlan(Store& store, const QUrl& server, const QString& author, const StepTypes& types, const Plan& plan) {
    Database& database = store.database();
    requireResumable(database, plan.id);
    if (!plan.plannedAtMark.isEmpty() && !isJournalled(database, plan.id) &&
        journalMark(database, plan.undoes) != plan.plannedAtMark) {
        throw Error(Fault::Conflict,
                    Tr::tr("The plan %1 has been resumed or undone since this preview, so nothing was sent. "
                           "Preview the undo again.")
                        .arg(plan.undoes));
    }
    if (plan.recordFirst) {
        plan.recordFirst(store);
    }
    if (plan.steps.isEmpty()) {
        return plan;
    }
    QList<JournalEntry> entries;
    std::ranges::transform(plan.steps, std::back_inserter(entries), JournalEntry::of);
    journalPlan(store, server, author, plan, entries);
    return asJournalled(database, types, plan);
}

Task<Plan> runSteps(Site* site, Plan plan, ApplyOptions options, std::stop_token stop) {
    const SignIn signIn = co_await site->open(stop);
    const QList<QList<qsizetype>> predecessors = co_await site->ask(predecessorsOf, plan.steps);
    Executor executor(site, plan, predecessors, std::move(options), signIn.userId, stop);
    const auto [ended, error] = co_await attempt(executor.run());
    if (error) {
        throw error->withMessage(joinSentences({error->message(), howToResume(plan.id)}));
    }
    co_return ended;
}

} // namespace

Task<Plan> applyPlan(Site* site, const StepTypes* types, Plan plan, ApplyOptions options, std::stop_token stop) {
    requireWritable(site->connection());
    if (plan.makeFinal) {
        throw Error(Fault::Internal, Tr::tr("Nothing was sent, because the plan is still provisional."));
    }
    if (plan.steps.isEmpty() && !plan.recordFirst && !plan.recordLast) {
        co_return plan;
    }
    const ProcessLock lock = co_await lockPlans(site, stop);
    // Before the plan is journalled, so that a wrong secret or site leaves no trace.
    co_await site->open(stop);
    co_await requireOwnServer(site, plan.undoes.isEmpty() ? plan.id : plan.undoes, stop);
    const QString author = co_await site->signedInName(stop);
    const auto begun = site->cache().write([plan, types, author, server = site->connection().server](Store& store) {
        return beginPlan(store, server, author, *types, plan);
    });
    plan = co_await begun;
    plan = co_await runSteps(site, plan, std::move(options), stop);
    if (plan.recordLast && !plan.fallsShort && std::ranges::all_of(plan.steps, &Step::wentWell)) {
        const auto recorded = site->cache().write(plan.recordLast);
        const auto [note, error] = co_await attempt(awaited(recorded));
        plan.notes << (error ? error->message() : note);
        plan.fallsShort = error.has_value();
    }
    co_return plan;
}

bool isApplyingAPlan(const Database& database) {
    // The database's own file is the record, which is named after the cache.
    QLockFile lock(planLockOf(database.path().section('.', 0, -2)));
    lock.setStaleLockTime(0);
    return !lock.tryLock(0) && lock.error() == QLockFile::LockFailedError;
}

Task<ProcessLock> lockPlans(Site* site, std::stop_token stop) {
    return lockAcrossProcesses(
        planLockOf(site->cache().path()), Milliseconds(10000),
        Tr::tr(
            "Another Tabwarden is applying a plan to this site, so nothing was sent. Try again when it has finished."),
        std::move(stop));
}

QString howToResume(const QString& planId) {
    return Tr::tr("The plan %1 has stopped before its end. You can resume or undo it in the window, under History > My "
                  "plans. On the command line, continue it with `tabwarden-cli resume %1 --yes`.")
        .arg(planId);
}

} // namespace tw
