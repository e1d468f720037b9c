#include "services/engine/undo.h"

#include "services/cache/pastedusers.h"
#include "services/core/text.h"
#include "services/engine/executor.h"
#include "services/engine/journal.h"
#include "services/engine/planserver.h"
#include "services/engine/premise.h"

namespace tw {
namespace {

class UndoPlanner {
public:
    UndoPlanner(Database& database, const StepTypes& types, Plan original, const QStringList& only,
                const QStringList& steps)
        : m_database(database), m_original(std::move(original)),
          m_undo(makePlan(Tr::tr("Undo: %1").arg(m_original.title), {})) {
        m_undo.undoes = m_original.id;
        m_undo.plannedAtMark = journalMark(database, m_original.id);
        m_undo.notes = m_original.notes;
        m_undo.commands = {{"undo", {m_original.id}}};
        for (const QString& text : only) {
            choose(text);
            m_undo.commands.first().addOption("--only", text);
        }
        for (const QString& number : steps) {
            chooseStep(number);
            m_undo.commands.first().addOption("--step", number);
        }
        for (const QString& id : standingUndosOf(database, m_original.id)) {
            noteEarlierUndo(loadPlan(database, types, id));
        }
        findStepsOnCreatedItems();
    }

    Plan run() {
        for (qsizetype index = m_original.steps.size() - 1; index >= 0; --index) {
            const bool isChosen = m_chosen.isEmpty() || m_chosen.contains(index);
            const Step& step = m_original.steps[index];
            if (isChosen && step.mayHaveTakenEffect() && !step.change->needsNoUndo() &&
                !m_goesWithItsItem.contains(index)) {
                reverse(index);
            }
        }
        if (!m_chosen.isEmpty() && m_chosen.size() < m_original.steps.size() && !m_undo.steps.isEmpty()) {
            QStringList names;
            std::ranges::transform(m_undo.steps, std::back_inserter(names), &Step::name);
            names.removeDuplicates();
            // What follows the colon names the items of the whole plan.
            m_undo.title = Tr::tr("Undo for %1: %2").arg(someOf(names, 2), m_original.title.section(": ", 0, 0));
        }
        return m_undo;
    }

private:
    /// How far an earlier undo got with one step.
    struct Earlier {
        QString planId;
        bool isStarted = false;
        bool isFinished = true;
    };

    void chooseStep(const QString& number) {
        const qsizetype index = number.trimmed().toLongLong() - 1;
        if (index < 0 || index >= m_original.steps.size()) {
            throw Error(Fault::BadInput, Tr::tr("This plan has no step %1. Give a number from 1 to %2.")
                                             .arg(inQuotes(number))
                                             .arg(m_original.steps.size()));
        }
        m_chosen << index;
    }

    /// Adds the steps about the item that has this id or name, or about the users of a pasted list.
    void choose(const QString& text) {
        if (m_stepsByItem.isEmpty()) {
            indexSteps();
        }
        const QString wanted = folded(text.trimmed());
        const QString id = m_stepsByItem.contains(wanted) ? wanted : currentIdOf(m_database, wanted);
        const QStringList ids = m_stepsByItem.contains(id) ? QStringList{id} : m_idsByName.value(wanted).values();
        if (const PastedUsers users = ids.isEmpty() ? usersInPastedList(m_database, text) : PastedUsers();
            !users.found.isEmpty() && users.unmatched.isEmpty() &&
            std::ranges::all_of(users.found,
                                [this](const Record& user) { return m_stepsByItem.contains(user.id()); })) {
            std::ranges::for_each(users.found, [this](const Record& user) { m_chosen += m_stepsByItem[user.id()]; });
            return;
        }
        if (ids.size() != 1) {
            throw Error(
                Fault::BadInput,
                (ids.isEmpty()
                     ? Tr::tr("This plan has no step about %1. On the command line, `journal` lists the plan's items.")
                     : Tr::tr("Several items of this plan are called %1. Give the id of one. On the command line, "
                              "`journal` lists the ids."))
                    .arg(inQuotes(text)));
        }
        m_chosen += m_stepsByItem[ids.first()];
    }

    void indexSteps() {
        for (qsizetype index = 0; index < m_original.steps.size(); ++index) {
            const Step& step = m_original.steps.at(index);
            const Effect effect = step.effect();
            const auto* membership = std::get_if<MembershipEdit>(&effect);
            for (const QString& id :
                 {step.item.id, step.item.parentId, membership != nullptr ? membership->groupId : QString()}) {
                m_stepsByItem[id] << index;
            }
            if (!step.item.id.isEmpty()) {
                m_idsByName[folded(step.name.trimmed())] << step.item.id;
            }
        }
        m_stepsByItem.remove(QString());
    }

    void noteEarlierUndo(const Plan& undo) {
        QHash<qsizetype, Earlier> found;
        for (const Step& step : undo.steps) {
            if (step.reverses) {
                Earlier& earlier = found[*step.reverses];
                earlier.planId = undo.id;
                earlier.isStarted = earlier.isStarted || step.status == StepStatus::Done ||
                                    (step.mayHaveTakenEffect() && !step.placeholder.isEmpty());
                earlier.isFinished = earlier.isFinished && !step.isOpen();
            }
        }
        found.removeIf([](const QHash<qsizetype, Earlier>::iterator& entry) { return !entry->isStarted; });
        m_earlier.insert(found);
    }

    void findStepsOnCreatedItems() {
        QHash<QString, qsizetype> creators;
        for (qsizetype index = 0; index < m_original.steps.size(); ++index) {
            const Step& step = m_original.steps.at(index);
            if (!step.mayHaveTakenEffect() || step.item.id.isEmpty()) {
                continue;
            }
            // A half-done step has changed its own item, and deleting the created item would not repair that.
            const bool isPartOfOne = creators.contains(step.partOf) && !step.isOpen();
            if (const QString id = isPartOfOne ? step.partOf : step.item.id; creators.contains(id)) {
                m_later[creators[id]] << &step;
                m_goesWithItsItem << index;
                if (m_chosen.contains(index) && !m_chosen.contains(creators[id])) {
                    leaveOut(step, Tr::tr("This step is undone only together with the step that created its item: %1"));
                }
            } else if (std::holds_alternative<Creation>(step.effect())) {
                creators[step.item.id] = index;
            }
        }
    }

    void reverse(qsizetype index) {
        const Step& step = m_original.steps.at(index);
        if (step.item.id.isEmpty()) {
            leaveOut(step, Tr::tr("Tableau does not show whether this step took effect, so it is not undone. Check it "
                                  "in Tableau: %1"));
            return;
        }
        const std::optional<Earlier> earlier =
            m_earlier.contains(index) ? std::optional(m_earlier[index]) : std::nullopt;
        if (earlier && !earlier->isFinished) {
            leaveOut(step, Tr::tr("The plan %1 has begun to undo this step; resume that plan to finish: %2")
                               .arg(earlier->planId, "%1"));
            return;
        }
        QList<Step> steps = step.change->reverse({m_database, step, m_later.value(index), m_original.id});
        if (steps.isEmpty()) {
            leaveOut(step, Tr::tr("This cannot be undone: %1"));
        }
        for (const QString& note : earlier ? QStringList() : step.change->leftAfterUndo(step)) {
            m_undo.notes << note;
            m_undo.fallsShort = true;
        }
        const qsizetype first = m_undo.steps.size();
        appendSteps(m_undo.steps, steps);
        for (qsizetype added = first; added < m_undo.steps.size(); ++added) {
            Step& back = m_undo.steps[added];
            back.reverses = index;
            for (const std::shared_ptr<Premise>& premise : step.premises) {
                back.premises << premise->forUndoOf(m_original.id);
            }
            // Do not undo a step twice: someone may have made the same change since, and that must stay.
            if (earlier) {
                back.status = StepStatus::Skipped;
                back.reason = Tr::tr("The plan %1 has already undone this step.").arg(earlier->planId);
            } else {
                addNeeds(added);
                waitForReaders(added, index);
            }
        }
    }

    void addNeeds(qsizetype index) {
        Step& step = m_undo.steps[index];
        for (const QString& id : step.ids()) {
            if (m_prerequisites.contains(id) && !step.needs.contains(m_prerequisites[id])) {
                step.needs << m_prerequisites[id];
            }
        }
        if (!step.placeholder.isEmpty() || step.change->isPrerequisite()) {
            m_prerequisites[step.subjectId()] = index;
        }
    }

    /// A data source that was published for workbooks is deleted only after their steps have been undone.
    void waitForReaders(qsizetype index, qsizetype reversed) {
        const Step& original = m_original.steps.at(reversed);
        if (original.item.kind() != Kind::Datasource || !std::holds_alternative<Creation>(original.effect())) {
            return;
        }
        for (qsizetype earlier = 0; earlier < index; ++earlier) {
            const std::optional<qsizetype> other = m_undo.steps.at(earlier).reverses;
            if (other && m_original.steps.at(*other).needs.contains(reversed)) {
                m_undo.steps[index].needs << earlier;
            }
        }
    }

    void leaveOut(const Step& step, const QString& wording) {
        m_undo.notes << wording.arg(step.name + ": " + step.summary);
        m_undo.fallsShort = true;
    }

    Database& m_database;
    const Plan m_original;
    Plan m_undo;
    /// The indexes of the steps to undo. Empty means all of them.
    QSet<qsizetype> m_chosen;
    QHash<QString, QSet<qsizetype>> m_stepsByItem;
    QHash<QString, QSet<QString>> m_idsByName;
    QHash<qsizetype, Earlier> m_earlier;
    /// By the step that created an item, the later steps on it.
    QHash<qsizetype, QList<const Step*>> m_later;
    QSet<qsizetype> m_goesWithItsItem;
    /// By an item's id, the step of the undo that makes it exist again, or fit for the steps that refer to it.
    QHash<QString, qsizetype> m_prerequisites;
};

/// Loads the plan with the ids that its items have now.
Plan loadToUndo(Database& database, const StepTypes* types, const QString& planId) {
    const Plan plan = loadPlan(database, *types, planId);
    return loadPlan(database, *types, plan.id, Successors(database, plan.id));
}

Plan planFrom(Database& database, const StepTypes* types, const Plan& original, const UndoWish& wish) {
    return UndoPlanner(database, *types, original, wish.only, wish.steps).run();
}

bool isUnsettled(const Step& step) {
    return step.isOpen() && step.mayHaveTakenEffect();
}

QDateTime lastJournalledAt(Database& database, const QString& planId) {
    return parseTime(database.value("SELECT max(updated_at) FROM journal_rows WHERE plan_id = ?", {planId}).toString());
}

/// Finds out what became of a step that was stopped on its way. The cache learns it, and the journal stays as it is.
Task<> settleStep(PlanRun* plan, qsizetype index, QDateTime surelyShownAt) {
    using State = Reading::State;
    Step& step = plan->steps[index];
    const StepRun run(plan, index, StepRun::Phase::SentEarlier);
    Outcome<Reading> look = co_await attempt(step.change->look(run));
    // Tableau's lists show something new only after a moment.
    while (!look.error && look.value.state == State::NotDone && step.item.id.isEmpty() &&
           QDateTime::currentDateTimeUtc() < surelyShownAt) {
        co_await sleepFor(Milliseconds(500), plan->stop);
        look = co_await attempt(step.change->look(run));
    }
    throwIfStopped(plan->stop);
    if (look.error) {
        co_return;
    }
    const Reading& reading = look.value;
    step.item.id = step.item.id.isEmpty() ? reading.id : step.item.id;
    step.leftAt = step.leftAt.isEmpty() ? reading.updatedAt : step.leftAt;
    const bool hasLanded = reading.state == State::Done || reading.state == State::PartlyDone;
    const auto kept =
        plan->site->cache().write([step, hasLanded](Store& store) { step.change->keep(store, step, hasLanded); });
    co_await kept;
    if (reading.state == State::Done) {
        step.status = StepStatus::Done;
    } else if (reading.state == State::NotDone && !step.change->mayTakeEffectUnseen()) {
        step.status = StepStatus::Failed;
    }
}

Task<Plan> settled(Site* site, Plan plan, Milliseconds patience, std::stop_token stop) {
    QList<qsizetype> indexes;
    for (qsizetype index = 0; index < plan.steps.size(); ++index) {
        if (isUnsettled(plan.steps[index]) && !plan.steps[index].change->needsNoUndo()) {
            indexes << index;
        }
    }
    if (indexes.isEmpty()) {
        co_return plan;
    }
    const SignIn signIn = co_await site->open(stop);
    const QDateTime stoppedAt = co_await site->ask(lastJournalledAt, plan.id);
    PlanRun run(site, plan.steps, signIn.userId, stop);
    auto looking = forEachIndex(indexes.size(), site->connection().parallel, [&](qsizetype index) {
        return settleStep(&run, indexes[index], stoppedAt.addMSecs(patience.count()));
    });
    co_await looking;
    plan.steps = {run.steps.begin(), run.steps.end()};
    QStringList unseen;
    for (const qsizetype index : std::as_const(indexes)) {
        if (!plan.steps[index].mayHaveTakenEffect()) {
            unseen << plan.steps[index].name;
        }
    }
    if (!unseen.isEmpty()) {
        plan.notes << Tr::tr("The plan stopped during its steps on %1. Tableau does not show those changes, so they "
                             "need no undo. "
                             "If they show later, undo the plan again.")
                          .arg(someOf(unseen, 10));
    }
    co_return plan;
}

Plan loadToResume(Database& database, const StepTypes* types, const QString& planId) {
    const Plan plan = loadPlan(database, *types, planId);
    requireResumable(database, plan.id);
    return plan;
}

} // namespace

Plan planUndo(Database& database, const StepTypes& types, const QString& planId) {
    return planFrom(database, &types, loadToUndo(database, &types, planId), {planId});
}

Task<Plan> planUndo(Site* site, const StepTypes* types, UndoWish wish, std::stop_token stop) {
    const ProcessLock lock = co_await lockPlans(site, stop);
    Plan original = co_await site->ask(loadToUndo, types, wish.planId);
    co_await requireOwnServer(site, original.id, stop);
    original = co_await settled(site, original, wish.patience, stop);
    co_return co_await site->ask(planFrom, types, original, wish);
}

Task<Plan> planResume(Site* site, const StepTypes* types, QString planId, std::stop_token stop) {
    const ProcessLock lock = co_await lockPlans(site, stop);
    Plan plan = co_await site->ask(loadToResume, types, planId);
    co_await requireOwnServer(site, plan.id, stop);
    if (plan.undoes.isEmpty() && std::ranges::any_of(plan.steps, [](const Step& step) {
            return step.isOpen() && step.change->canChangeData() && !step.change->connectionId().isEmpty();
        })) {
        plan.notes << Tr::tr("This plan covers the connections that matched when it was made. To reach any that were "
                             "added since, make the same change again afterwards.");
    }
    co_return plan;
}

QString latestUndoablePlan(Database& database, const StepTypes& types) {
    const QStringList ids = database.texts(R"(
        SELECT plan_id FROM journal_facts
        WHERE (status IN ('done', 'unknown') OR partly_done)
            AND plan_id IN (SELECT id FROM plans WHERE undoes IS NULL)
        GROUP BY 1 ORDER BY max(n) DESC LIMIT 50)");
    for (const QString& id : ids) {
        const bool undoWentWrong = !database
                                        .value(R"(
            SELECT 1 FROM journal_rows WHERE status NOT IN ('done', 'skipped')
                AND plan_id = (SELECT id FROM plans WHERE undoes = ? ORDER BY rowid DESC))",
                                               {id})
                                        .isNull();
        const Plan undo = planUndo(database, types, id);
        const bool mayHaveCreated = !database
                                         .value(R"(
            SELECT 1 FROM journal_rows WHERE plan_id = ?1 AND status = 'unknown' AND id IS NULL
                AND NOT EXISTS (SELECT 1 FROM plans WHERE undoes = ?1))",
                                                {id})
                                         .isNull();
        if (mayHaveCreated || std::ranges::any_of(undo.steps, &Step::isOpen) ||
            (undoWentWrong && !undo.steps.isEmpty())) {
            return id;
        }
    }
    return {};
}

} // namespace tw
