#include "services/plans/executor.h"

#include "services/core/processlock.h"
#include "services/core/text.h"
#include "services/plans/action.h"
#include "services/plans/journal.h"
#include "services/sync/rulesync.h"

#include <QJsonDocument>

namespace tw {
namespace {

/// It changes what exists, or which rules govern what, so nothing runs beside it.
bool runsAlone(const Step& step) {
    return step.item.stream->kind == "project" &&
           (step.after.isEmpty() || step.after.contains("rules") || step.after.contains("parent_project_id") ||
            step.after.contains("content_permissions"));
}

/// Steps that share one of these run in order: those on one item or its views, and those that take or free one name.
QStringList lanesOf(Database& database, const Step& step) {
    QStringList lanes{step.item.id.isEmpty() ? step.before["was"].toString() : step.item.id};
    if (step.item.id.isEmpty() || step.after.isEmpty() || step.after.contains("name") ||
        step.after.contains("project_id")) {
        lanes << folded(step.name) << folded(step.after["name"].toString());
    }
    if (step.item.stream->kind == "view") {
        lanes << findRecord(database, step.item).text("workbook_id");
    }
    lanes.removeAll(QString());
    return lanes;
}

bool isOpen(const Step& step) {
    return step.status == StepStatus::Planned || step.status == StepStatus::Unknown ||
           step.status == StepStatus::Failed;
}

class Executor {
public:
    Executor(Site* site, Plan plan, ApplyOptions options, std::stop_token stop)
        : m_site(site), m_plan(std::move(plan)), m_options(std::move(options)), m_stop(std::move(stop)),
          m_places(2 * site->connection().parallel), m_ended(m_plan.steps.size()) {}

    Task<Plan> run() {
        const auto begun = m_site->cache().write([plan = m_plan](Store& store) { journalPlan(store, plan); });
        co_await begun;
        order();
        // More than may run, since some only wait for others.
        auto all = forEachIndex(m_plan.steps.size(), 8 * m_places.width(),
                                [this](qsizetype index) { return runInTurn(index); });
        co_await all;
        if (const std::optional<Error> error = co_await attempt(settleRules(m_site, m_relocated, m_stop))) {
            m_plan.notes
                << Tr::tr("The rules that count now could not all be read; sync to get them. %1").arg(error->message());
        }
        co_return m_plan;
    }

private:
    /// What a step came to, and the item as last seen, if it was.
    struct Ending {
        StepStatus status = StepStatus::Failed;
        QString reason;
        std::optional<Seen> seen;
    };

    void order() {
        QHash<QString, qsizetype> lastIn;
        qsizetype lastAlone = 0;
        for (qsizetype index = 0; index < m_plan.steps.size(); ++index) {
            const Step& step = m_plan.steps.at(index);
            QList<qsizetype>& earlier = m_earlier.emplace_back(step.needs);
            for (const QString& lane : lanesOf(m_site->database(), step)) {
                earlier << lastIn.value(lane, index);
                lastIn[lane] = index;
            }
            for (qsizetype other = lastAlone; other < (runsAlone(step) ? index : lastAlone + 1); ++other) {
                earlier << (runsAlone(step) || runsAlone(m_plan.steps.at(other)) ? other : index);
            }
            lastAlone = runsAlone(step) ? index : lastAlone;
            earlier.removeAll(index);
        }
    }

    Task<> runInTurn(qsizetype index) {
        const auto release = qScopeGuard([this, index] { m_ended[index].open(); });
        for (const qsizetype earlier : m_earlier[index]) {
            co_await m_ended[earlier].opened();
        }
        const Gate::Ticket place = co_await m_places.enter(Priority::Interactive, m_stop);
        if (!m_options.halt.stop_requested() && !m_broken && isOpen(m_plan.steps[index])) {
            const std::optional<Error> error = co_await attempt(runStep(index));
            m_broken = m_broken || error;
            if (error) {
                throw Error(*error);
            }
        }
        passOnId(index);
    }

    Task<> runStep(qsizetype index) {
        const bool wasSent = m_plan.steps[index].status == StepStatus::Unknown;
        auto [ending, error] = co_await attempt(perform(index, wasSent));
        if (error && (error->fault() == Fault::Cancelled || error->fault() == Fault::Damaged ||
                      (m_plan.steps[index].status == StepStatus::Unknown && !wasSent))) {
            throw Error(*error);
        }
        if (error) {
            ending.reason = Tr::tr("Nothing was sent. %1").arg(error->message());
        }
        if (wasSent && ending.status == StepStatus::Failed) {
            ending.status = StepStatus::Unknown;
        }
        co_await record(index, ending);
        const Step& step = m_plan.steps[index];
        if (runsAlone(step)) {
            m_projects.forget();
        }
        if (step.status == StepStatus::Done && !step.after.contains("rules") &&
            (runsAlone(step) || step.after.contains("project_id"))) {
            m_relocated << step.item.id;
        }
        if (m_options.onStep) {
            m_options.onStep(index, step);
        }
    }

    Task<Ending> perform(qsizetype index, bool wasSent) {
        Step& step = m_plan.steps[index];
        bool followsChange = true;
        for (const qsizetype need : step.needs) {
            const Step& needed = m_plan.steps[need];
            if (needed.status != StepStatus::Done && needed.status != StepStatus::Skipped) {
                co_return Ending{StepStatus::Failed,
                                 Tr::tr("Nothing was sent, because step %1 (%2) did not go through.")
                                     .arg(need + 1)
                                     .arg(needed.name)};
            }
            followsChange = followsChange && needed.status == StepStatus::Done;
        }
        const Action& action = actionFor(step);
        const Seen current = co_await action.read(callFor(step));
        const QString conflict = co_await action.conflict(callFor(step), current);
        if (!conflict.isEmpty()) {
            co_return Ending{StepStatus::Conflict, conflict, current};
        }
        if (action.isInEffect(step, current)) {
            co_return wasSent
                ? Ending{StepStatus::Done, Tr::tr("It was sent earlier, and has now been read back."), current}
                : Ending{StepStatus::Skipped, Tr::tr("It was already so."), current};
        }
        if (step.before.isEmpty() && step.after.contains("rules") && !followsChange) {
            co_return Ending{StepStatus::Conflict,
                             Tr::tr("It was out of the lock already, and its rules may be someone else's by now."),
                             current};
        }
        if (wasSent && !action.mayRepeat()) {
            co_return Ending{StepStatus::Unknown, Tr::tr("It was sent once and is not sent again. Look in Tableau.")};
        }
        if (!wasSent) {
            const QJsonObject saved = co_await action.save(callFor(step), current);
            for (const QString& key : saved.keys()) {
                step.before[key] = saved[key];
            }
        }
        const Ending sending{StepStatus::Unknown,
                             Tr::tr("It was being sent when Tabwarden stopped. Resume the plan to find out.")};
        co_await record(index, sending);
        const auto [reply, error] = co_await attempt(action.send(callFor(step), current));
        throwIfStopped(m_stop);
        if (reply && action.isInEffect(step, *reply)) {
            co_return Ending{reply->needless.isEmpty() ? StepStatus::Done : StepStatus::Skipped, reply->needless,
                             reply};
        }
        co_return co_await readBack(step, current, error);
    }

    Task<Ending> readBack(Step step, Seen earlier, std::optional<Error> sendError) {
        const Action& action = actionFor(step);
        // A redirect, like a lost reply, does not say what became of the write.
        const bool refused = sendError && !sendError->isTransient() && sendError->fault() != Fault::Redirected &&
                             sendError->fault() != Fault::OverLimit;
        const QDeadlineTimer lag(refused ? Milliseconds(0) : m_options.patience);
        Ending ending;
        for (;;) {
            const bool isLastLook = lag.hasExpired();
            const auto [current, error] = co_await attempt(action.read(callFor(step)));
            throwIfStopped(m_stop);
            if (error && !refused) {
                co_return Ending{StepStatus::Unknown,
                                 Tr::tr("It was sent once, but could not be read back. Resume the plan to find out. %1")
                                     .arg(error->message())};
            }
            if (!error) {
                ending.seen = current;
            }
            if (!refused && action.isInEffect(step, current)) {
                co_return Ending{StepStatus::Done,
                                 sendError ? Tr::tr("The reply was lost, but the change was read back.") : QString(),
                                 current};
            }
            if (isLastLook) {
                break;
            }
            co_await sleepFor(std::min(Milliseconds(500), m_options.patience), m_stop);
        }
        const QString said = sendError ? sendError->message() : QString();
        if (ending.seen && !ending.seen->item.isNull() &&
            (ending.seen->more != earlier.more || ending.seen->item.tags() != earlier.item.tags())) {
            ending = {StepStatus::Unknown, Tr::tr("Only part of it took effect. Resume or undo the plan. %1").arg(said),
                      ending.seen};
        } else if (refused) {
            ending.reason = said;
        } else if (sendError) {
            ending = {StepStatus::Unknown,
                      Tr::tr("It was sent once and has not shown since. Resume the plan to look again. %1").arg(said),
                      ending.seen};
        } else {
            ending.reason = Tr::tr("Tableau accepted the change but did not make it. Look at the item in Tableau.");
        }
        co_return ending;
    }

    StepCall callFor(const Step& step) {
        return {m_site, step, m_stop, &m_projects, m_options.onBytes, m_options.halt};
    }

    /// Gives later steps the id of the item that this one made.
    void passOnId(qsizetype index) {
        const Step made = m_plan.steps[index];
        const QString was = made.before["was"].toString();
        const auto renamed = [&](const QJsonObject& values) {
            return QJsonDocument::fromJson(QJsonDocument(values).toJson().replace(was.toUtf8(), made.item.id.toUtf8()))
                .object();
        };
        for (qsizetype later = index + 1; !was.isEmpty() && !made.item.id.isEmpty() && later < m_plan.steps.size();
             ++later) {
            if (Step& step = m_plan.steps[later]; step.needs.contains(index)) {
                step.item.id = step.item.id == was ? made.item.id : step.item.id;
                step.before = renamed(step.before);
                step.after = renamed(step.after);
            }
        }
    }

    QFuture<void> record(qsizetype index, const Ending& ending) {
        Step& step = m_plan.steps[index];
        step.status = ending.status;
        step.reason = ending.reason;
        if (step.item.id.isEmpty() && ending.seen && step.isFine()) {
            step.item.id = ending.seen->item.id();
        }
        for (const QString& key : ending.seen ? ending.seen->result.keys() : QStringList()) {
            step.after[key] = ending.seen->result[key];
        }
        return m_site->cache().write([planId = m_plan.id, index, step, seen = ending.seen](Store& store) {
            journalStep(store, planId, index, step);
            if (seen) {
                actionFor(step).keep(store, step, *seen, step.status == StepStatus::Done);
            }
        });
    }

    Site* m_site;
    Plan m_plan;
    ApplyOptions m_options;
    std::stop_token m_stop;
    /// Twice what the queue takes, so that it stays full while steps are being journalled.
    Gate m_places;
    std::vector<Latch> m_ended;
    /// For each step, those that must have ended first.
    QList<QList<qsizetype>> m_earlier;
    SharedProjects m_projects;
    QStringList m_relocated;
    /// The journal cannot be written, so nothing more may be sent.
    bool m_broken = false;
};

} // namespace

Task<Plan> applyPlan(Site* site, Plan plan, ApplyOptions options, std::stop_token stop) {
    requireWritable(site->connection());
    if (plan.steps.isEmpty()) {
        co_return plan;
    }
    const ProcessLock lock = co_await lockAcrossProcesses(
        site->cache().path() + ".plan-lock", Milliseconds(10000),
        Tr::tr(
            "Another Tabwarden is applying a plan to this site, so nothing was sent. Try again when it has finished."),
        stop);
    co_await site->open(stop);
    // Another process may have taken a journalled plan further since this copy was read.
    if (isJournalled(site->database(), plan.id)) {
        plan = loadPlan(site->database(), plan.id);
    }
    Executor executor(site, std::move(plan), std::move(options), stop);
    co_return co_await executor.run();
}

} // namespace tw
