#include "services/plans/executor.h"

#include "services/core/processlock.h"
#include "services/core/text.h"
#include "services/plans/action.h"
#include "services/plans/journal.h"

#include <QDeadlineTimer>

namespace tw {
namespace {

const Action& actionFor(const Step& step) {
    static const QHash<QString, const Action*> actions{{"tag_add", &addTagsAction()},
                                                       {"tag_remove", &removeTagsAction()},
                                                       {"project_create", &createProjectAction()},
                                                       {"project_update", &updateProjectAction()},
                                                       {"project_delete", &deleteProjectAction()}};
    return *actions[step.action];
}

class Executor {
public:
    Executor(Site* site, Plan plan, ApplyOptions options, std::stop_token stop)
        : m_site(site), m_plan(std::move(plan)), m_options(std::move(options)), m_stop(std::move(stop)) {}

    Task<Plan> run() {
        const auto begun = m_site->cache().write([plan = m_plan](Store& store) { journalPlan(store, plan); });
        co_await begun;
        QList<QList<qsizetype>> byItem;
        QHash<QString, qsizetype> places;
        for (qsizetype index = 0; index < m_plan.steps.size(); ++index) {
            const QString& id = m_plan.steps[index].item.id;
            if (!places.contains(id)) {
                places[id] = byItem.size();
                byItem.emplace_back();
            }
            byItem[places[id]] << index;
        }
        auto all = forEachIndex(byItem.size(), m_site->connection().parallel,
                                [this, byItem](qsizetype index) { return runInOrder(byItem[index]); });
        co_await all;
        co_return m_plan;
    }

private:
    /// What a step came to, and the item as last seen, if it was.
    struct Ending {
        StepStatus status = StepStatus::Failed;
        QString reason;
        std::optional<Record> item;
    };

    Task<> runInOrder(QList<qsizetype> indexes) {
        for (const qsizetype index : indexes) {
            co_await runStep(index);
        }
    }

    Task<> runStep(qsizetype index) {
        if (m_options.halt.stop_requested()) {
            co_return;
        }
        auto [ending, error] = co_await attempt(perform(index));
        if (error && (error->fault() == Fault::Cancelled || error->fault() == Fault::Storage)) {
            throw Error(*error);
        }
        if (error) {
            ending.reason = Tr::tr("Nothing was sent. %1").arg(error->message());
        }
        co_await record(index, ending);
        if (m_options.onStep) {
            m_options.onStep(index, m_plan.steps[index]);
        }
    }

    Task<Ending> perform(qsizetype index) {
        Step& step = m_plan.steps[index];
        const Action& action = actionFor(step);
        const Record current = co_await action.read(m_site, step, m_stop);
        const QString conflict = co_await action.conflict(m_site, step, current, m_stop);
        if (!conflict.isEmpty()) {
            co_return Ending{StepStatus::Conflict, conflict, current};
        }
        if (action.isInEffect(step, current)) {
            co_return Ending{StepStatus::Skipped, Tr::tr("It was already so."), current};
        }
        if (step.before.contains("tags")) {
            step.before["tags"] = QJsonValue::fromVariant(current.tags());
        }
        const Ending sending{StepStatus::Unknown,
                             Tr::tr("It was being sent when Tabwarden stopped. Sync to see whether it took effect.")};
        co_await record(index, sending);

        const auto [reply, error] = co_await attempt(action.send(m_site, step, current, m_stop));
        throwIfStopped(m_stop);
        if (reply && action.isInEffect(step, *reply)) {
            co_return Ending{StepStatus::Done, {}, reply};
        }
        co_return co_await readBack(step, error);
    }

    Task<Ending> readBack(Step step, std::optional<Error> sendError) {
        const Action& action = actionFor(step);
        // A redirect, like a lost reply, does not say what became of the write.
        const bool refused = sendError && !sendError->isTransient() && sendError->fault() != Fault::Redirected &&
                             sendError->fault() != Fault::OverLimit;
        const QDeadlineTimer lag(refused ? 0 : listLagMilliseconds);
        Ending ending;
        for (;;) {
            const bool isLastLook = lag.hasExpired();
            const auto [current, error] = co_await attempt(action.read(m_site, step, m_stop));
            throwIfStopped(m_stop);
            if (error && !refused) {
                co_return Ending{
                    StepStatus::Unknown,
                    Tr::tr("It was sent once, but could not be read back. Sync to see whether it took effect. %1")
                        .arg(error->message())};
            }
            if (!error) {
                ending.item = current;
            }
            if (!refused && action.isInEffect(step, current)) {
                co_return Ending{StepStatus::Done,
                                 sendError ? Tr::tr("The reply was lost, but the change was read back.") : QString(),
                                 current};
            }
            if (isLastLook) {
                break;
            }
            co_await sleepFor(Milliseconds(500), m_stop);
        }
        if (refused) {
            ending.reason = sendError->message();
        } else if (sendError) {
            ending.status = StepStatus::Unknown;
            ending.reason = Tr::tr("It was sent once and has not shown since. Sync and look before trying again. %1")
                                .arg(sendError->message());
        } else {
            ending.reason = Tr::tr("Tableau accepted the change but did not make it. Look at the item in Tableau.");
        }
        co_return ending;
    }

    QFuture<void> record(qsizetype index, const Ending& ending) {
        Step& step = m_plan.steps[index];
        step.status = ending.status;
        step.reason = ending.reason;
        if (step.item.id.isEmpty() && ending.item && step.isFine()) {
            step.item.id = ending.item->id();
        }
        return m_site->cache().write([planId = m_plan.id, index, step, item = ending.item](Store& store) {
            journalStep(store, planId, index, step);
            if (item && step.status != StepStatus::Done) {
                store.putOrRemove(step.item, *item);
            } else if (item && item->isNull()) {
                store.removeWritten(step.item);
            } else if (item) {
                store.putWritten(*item);
            }
        });
    }

    Site* m_site;
    Plan m_plan;
    ApplyOptions m_options;
    std::stop_token m_stop;
};

} // namespace

Task<Record> Action::read(Site* site, Step step, std::stop_token stop) const {
    return site->readSettled(step.item, Priority::Interactive, std::move(stop));
}

QString deletedMeanwhile() {
    return Tr::tr("Someone has deleted it.");
}

Task<Plan> applyPlan(Site* site, Plan plan, ApplyOptions options, std::stop_token stop) {
    requireWritable(site->connection());
    const ProcessLock lock = co_await lockAcrossProcesses(
        site->cache().path() + ".plan-lock", Milliseconds(10000),
        Tr::tr(
            "Another Tabwarden is applying a plan to this site, so nothing was sent. Try again when it has finished."),
        stop);
    co_await site->open(stop);
    Executor executor(site, std::move(plan), std::move(options), stop);
    co_return co_await executor.run();
}

} // namespace tw
