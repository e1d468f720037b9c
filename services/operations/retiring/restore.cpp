// Bringing one item back, from the archive or from its backup.

#include "services/engine/executor.h"
#include "services/engine/journal.h"
#include "services/engine/ownwrites.h"
#include "services/operations/common/operation.h"
#include "services/operations/content/edit.h"
#include "services/operations/permissions/overwrites.h"
#include "services/operations/permissions/revoked.h"
#include "services/operations/publishing/deletion.h"
#include "services/operations/publishing/restoresteps.h"
#include "services/operations/retiring/endofwait.h"
#include "services/operations/tags/tags.h"

#include <QDir>

namespace tw {
namespace {

/// One step of a journalled plan.
struct PastStep {
    Plan plan;
    qsizetype index = 0;
    /// The id that its item had then. The plan has the ids of today.
    QString idThen;

    const Step& step() const { return plan.steps[index]; }
};

/// The latest step `j` on the item, under any id that it has had, that may have taken effect and meets the condition.
std::optional<PastStep> latestStep(Database& database, const StepTypes& types, const QString& id,
                                   const QString& condition, const QVariantList& arguments) {
    std::optional<PastStep> found;
    database.each("SELECT plan_id, position, id FROM journal_facts j WHERE id IN (SELECT value FROM json_each(?1)) AND "
                  "status IN ('done', 'unknown') AND " +
                      condition + " ORDER BY n DESC LIMIT 1",
                  QVariantList{Successors(database).formerIdsOf(id)} + arguments,
                  [&](const QString& planId, qint64 position, const QString& idThen) {
                      found = PastStep{loadPlan(database, types, planId, Successors(database, planId)), position - 1,
                                       idThen};
                  });
    return found;
}

/// A workbook before `retire finish` or `archive` moved it.
struct BeforeArchiving {
    PastStep move;
    /// Its name and project.
    Values place;
    QString ownerId;
    QStringList tags;
    /// Empty unless the archive's lock replaced them.
    QList<SavedRules> rules;
};

std::optional<BeforeArchiving> beforeArchiving(Database& database, const StepTypes& types, const QString& id,
                                               const QString& archiveId) {
    const std::optional<PastStep> move = latestStep(database, types, id, R"(
        new_project_id = ?2 AND (action = ?3 OR EXISTS (
            SELECT 1 FROM journal_facts t, json_each(t.tags) tag WHERE t.plan_id = j.plan_id AND
                t.position = j.position - 1 AND t.id = j.id AND t.action = 'tag_add' AND tag.value = ?4)))",
                                                    {archiveId, retireAction, archiveTag});
    const auto* edit = move ? dynamic_cast<const Edit*>(move->step().change.get()) : nullptr;
    if (edit == nullptr) {
        return std::nullopt;
    }
    const Values was = std::get<ItemEdit>(edit->effect()).before;
    BeforeArchiving before{.move = *move,
                           .place = {{field::name, was.valueOr(field::name, move->step().name)},
                                     {field::projectId, was[field::projectId]}},
                           .rules = edit->overwritten()};
    if (const auto* retired = dynamic_cast<const ArchiveMove*>(edit)) {
        before.tags = retired->formerTags();
        before.tags.removeAll(retiringTag);
        // An owner who has since left or lost their licence cannot get the workbook back.
        const Record owner = findRecord(database, {Kind::User, retired->formerOwner()});
        before.ownerId = owner[field::siteRole] == "Unlicensed" ? QString() : owner.id();
    }
    return before;
}

/// The lock that governs the project now, if any. Throws if the project is gone.
QString lockOverHome(Database& database, const QString& projectId, const QString& advice) {
    const ProjectTree tree = projectTree(database);
    if (tree.project(projectId).isNull()) {
        throw Error(
            Fault::BadInput,
            joinSentences(
                {Tr::tr("The project that this item came from has been deleted, or the item was not in a project."),
                 advice}));
    }
    return tree.lockOver(projectId);
}

/// For the tasks that were deleted since the move because the workbook was in the archive, as their premise says.
QList<Step> restoreRefreshSteps(Database& database, const StepTypes& types, const PastStep& move) {
    QList<Step> steps;
    database.each(R"(
        SELECT plan_id, position FROM journal_rows WHERE kind = ? AND status = 'done' AND instr(state, ?)
            AND n > (SELECT n FROM journal_rows WHERE plan_id = ? AND position = ?))",
                  {kindName(Kind::ExtractRefreshTask), move.idThen, move.plan.id, qint64(move.index + 1)},
                  [&](const QString& planId, qint64 position) {
                      const Step step =
                          (planId == move.plan.id ? move.plan
                                                  : loadPlan(database, types, planId, Successors(database, planId)))
                              .steps[position - 1];
                      if (std::holds_alternative<Removal>(step.effect())) {
                          steps << step.change->reverse({database, step});
                      }
                  });
    return steps;
}

/// Throws if the last plan on the item, other than that one, has begun and not ended.
void requireNoHalfDonePlan(Database& database, const QString& id, const QString& otherThan) {
    const QString planId = database
                               .value(R"(
        SELECT plan_id FROM (
            SELECT plan_id, max(status IN ('planned', 'unknown', 'failed')) AS is_open FROM journal_facts
            WHERE id = ?1 OR was = ?1
            GROUP BY 1 HAVING max(status IN ('done', 'unknown')) ORDER BY max(n) DESC LIMIT 1)
        WHERE is_open)",
                                      {id})
                               .toString();
    if (!planId.isEmpty() && planId != otherThan) {
        throw Error(Fault::BadInput, howToResume(planId));
    }
}

Plan restoreFromArchive(Database& database, const StepTypes* types, const Record& item) {
    std::optional<BeforeArchiving> before = beforeArchiving(database, *types, item.id(), item[field::projectId]);
    if (!before) {
        requireNoHalfDonePlan(database, item.id(), {});
        throw Error(Fault::BadInput, Tr::tr("There is nothing to restore, because %1 is on the site and is not in a "
                                            "project where Tabwarden archived it.")
                                         .arg(inQuotes(item.name())));
    }
    const QString lock =
        lockOverHome(database, before->place[field::projectId], Tr::tr("Move it to another project instead."));
    if (before->place[field::name] == item.name()) {
        before->place.remove(field::name);
    }
    EditPlanner edits(database);
    QList<Step> steps{edits.step(item, before->place)};
    if (lock.isEmpty()) {
        // The archive's rules may have changed since. If the cache has them, it is those that are to be replaced.
        const AccessModel model = loadAccessModel(database, QStringList{item.id()});
        const AccessModel::Item* known = model.find(item.id());
        for (SavedRules& saved : before->rules) {
            saved.imposed = known != nullptr && model.rulesOver(*known) ? QString() : saved.imposed;
        }
        steps << restoreOverwrittenSteps(database, before->rules);
    }
    if (!before->ownerId.isEmpty() && before->ownerId != item[field::ownerId]) {
        steps << edits.step(item, {{field::ownerId, before->ownerId}});
    }
    steps << planRetag({item}, before->tags, {archiveTag, retiringTag}).steps
          << restoreRefreshSteps(database, *types, before->move);
    for (qsizetype index = 1; index < steps.size(); ++index) {
        steps[index].needs = {0};
    }
    const QString title = Tr::tr("Restore %1").arg(inQuotes(before->place.valueOr(field::name, item.name())));
    return withoutRevokedRules(database, makePlan(title, steps), before->move.plan.id);
}

void takeOutOfArchive(Inventory& saved, const BeforeArchiving& before) {
    saved.values.merge(before.place);
    if (!before.ownerId.isEmpty()) {
        saved.values.set(field::ownerId, before.ownerId);
    }
    saved.tags << before.tags;
    saved.tags.removeDuplicates();
    saved.tags.removeIf([](const QString& tag) { return tag == archiveTag || tag == retiringTag; });
    if (!before.rules.isEmpty()) {
        saved.setRules(before.rules);
    }
}

Plan restoreFromBackup(Database& database, const StepTypes* types, const ItemRef& item) {
    const std::optional<PastStep> deletion =
        latestStep(database, *types, item.id, "action = 'delete' AND kind = ?2", {kindName(item.kind())});
    const Backup* saved = deletion ? backupOf(deletion->step()) : nullptr;
    if (saved == nullptr) {
        throw Error(Fault::BadInput,
                    Tr::tr("Tabwarden has neither archived nor deleted the %1 %2, so it cannot restore it. On the "
                           "command line, `backup list` and `retire status` show the ids that can be restored.")
                        .arg(kindName(item.kind()), item.id));
    }
    QString name = deletion->step().name;
    requireNoHalfDonePlan(database, item.id, deletion->plan.id);
    if (undoneSteps(database, deletion->plan.id).contains(deletion->index)) {
        throw Error(Fault::BadInput,
                    Tr::tr("%1 has already been restored with a new id, and someone has since deleted it in Tableau.")
                        .arg(inQuotes(name)));
    }
    Backup backup = *saved;
    QString savingPlanId = deletion->plan.id;
    const QString file = locateBackup(database, backup.file);
    if (!QFile::exists(file)) {
        throw Error(Fault::BadInput, Tr::tr("The item's backup file, %1, is gone. Put the file back, or look for the "
                                            "item in Tableau's recycle bin.")
                                         .arg(QDir::toNativeSeparators(file)));
    }
    if (const auto before = beforeArchiving(database, *types, item.id, backup.inventory.values[field::projectId])) {
        takeOutOfArchive(backup.inventory, *before);
        name = before->place[field::name];
        savingPlanId = before->move.plan.id;
    }
    backup.inventory.lockId =
        lockOverHome(database, backup.inventory.values[field::projectId],
                     Tr::tr("Publish the backup %1 to another project instead.").arg(QDir::toNativeSeparators(file)));
    if (!backup.inventory.lockId->isEmpty()) {
        backup.inventory.setRules({});
    }
    Plan plan = makePlan(Tr::tr("Restore %1").arg(inQuotes(name)), restoreSteps(database, item, name, backup));
    // As part of an undo, so that undoing the rest of that plan makes no second copy.
    plan.undoes = deletion->plan.id;
    for (Step& step : plan.steps) {
        step.reverses = deletion->index;
    }
    plan.notes = readersLeftBehind(name, backup);
    plan.fallsShort = !plan.notes.isEmpty();
    return withoutRevokedRules(database, plan, savingPlanId);
}

Task<Plan> planRestore(Site* site, const StepTypes* types, ItemRef item, std::stop_token stop) {
    item.id = co_await site->ask(currentIdOf, item.id);
    const Record now = co_await site->refresh(item, stop);
    if (now.isNull()) {
        co_return co_await site->ask(restoreFromBackup, types, item);
    }
    co_return co_await site->ask(restoreFromArchive, types, now);
}

} // namespace

void declareRestore(Catalog& catalog) {
    Operation operation{.command = "restore", .help = Tr::tr("Restore an archived or deleted item, as it was before")};
    operation.entries = {{.id = "restore",
                          .text = Tr::tr("Restore from the archive…"),
                          .menu = Menu::Retire,
                          .icon = "arrow-counterclockwise",
                          .selection = {Kind::Workbook},
                          .takes = MenuEntry::Takes::One,
                          .fits = [](const Record& workbook) { return workbook.tags().contains(archiveTag); }}};
    const auto item = operation.item({.name = input::subject,
                                      .help = Tr::tr("The LUID that the item had"),
                                      .kinds = contentKinds,
                                      .acceptsAnyLuid = true});
    operation.takeHarms();
    operation.planWithServer = [item, types = &catalog.types](Site* site, const Inputs& in,
                                                              const std::stop_token& stop) {
        return planRestore(site, types, in[item].ref(), stop);
    };
    catalog.operations << operation;
}

} // namespace tw
