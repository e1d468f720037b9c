#include "services/engine/undo.h"

#include "services/core/text.h"
#include "services/engine/journal.h"

namespace tw {
namespace {

class UndoPlanner {
public:
    UndoPlanner(Database& database, const StepTypes& types, const QString& planId, const QStringList& only)
        : m_database(database), m_original(loadPlan(database, types, planId)),
          m_undo(makePlan(Tr::tr("Undo: %1").arg(m_original.title), {})) {
        m_undo.undoes = m_original.id;
        m_undo.commands = {{"undo", {m_original.id}}};
        for (const QString& text : only) {
            choose(text);
            m_undo.commands.first().addOption("--only", text);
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
        return m_undo;
    }

private:
    /// What an earlier undo made of one step.
    struct Earlier {
        QString planId;
        bool isStarted = false;
        bool isFinished = true;
    };

    /// Adds the steps about the item that has this id or name.
    void choose(const QString& text) {
        if (m_stepsByItem.isEmpty()) {
            indexSteps();
        }
        const QString wanted = folded(text.trimmed());
        const QStringList ids =
            m_stepsByItem.contains(wanted) ? QStringList{wanted} : m_idsByName.value(wanted).values();
        if (ids.size() != 1) {
            throw Error(Fault::BadInput,
                        (ids.isEmpty()
                             ? Tr::tr("This plan has no step about %1. `journal` lists its items.")
                             : Tr::tr("Several items of this plan are called %1. Give the id of one, from `journal`."))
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
            if (creators.contains(step.item.id)) {
                m_later[creators[step.item.id]] << &step;
                m_goesWithItsItem << index;
            } else if (std::holds_alternative<Creation>(step.effect())) {
                creators[step.item.id] = index;
            }
        }
    }

    void reverse(qsizetype index) {
        const Step& step = m_original.steps.at(index);
        if (step.item.id.isEmpty()) {
            leaveOut(step, Tr::tr("It is not known whether this happened; resume the plan first: %1"));
            return;
        }
        const std::optional<Earlier> earlier =
            m_earlier.contains(index) ? std::optional(m_earlier[index]) : std::nullopt;
        if (earlier && !earlier->isFinished) {
            leaveOut(step,
                     Tr::tr("The plan %1 has begun to undo this; resume that plan: %2").arg(earlier->planId, "%1"));
            return;
        }
        QList<Step> steps = step.change->reverse({m_database, step, m_later.value(index)});
        if (steps.isEmpty()) {
            leaveOut(step, Tr::tr("This cannot be undone: %1"));
        }
        const qsizetype first = m_undo.steps.size();
        appendSteps(m_undo.steps, steps);
        for (qsizetype added = first; added < m_undo.steps.size(); ++added) {
            Step& back = m_undo.steps[added];
            back.reverses = index;
            // Someone may have made the same change since, and that is theirs.
            if (earlier) {
                back.status = StepStatus::Skipped;
                back.reason = Tr::tr("The plan %1 has undone it already.").arg(earlier->planId);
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

    /// A data source that was published for workbooks is deleted after them, and only if they are.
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
    /// Empty for all.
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

} // namespace

Plan planUndo(Database& database, const StepTypes& types, const QString& planId, const QStringList& only) {
    return UndoPlanner(database, types, planId, only).run();
}

QString latestUndoablePlan(Database& database, const StepTypes& types) {
    const QStringList ids = database.texts(R"(
        SELECT plan_id FROM journal_rows
        WHERE (status IN ('done', 'unknown') OR json_extract(state, '$.partly_done'))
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
        if (std::ranges::any_of(undo.steps, &Step::isOpen) || (undoWentWrong && !undo.steps.isEmpty())) {
            return id;
        }
    }
    return {};
}

} // namespace tw
