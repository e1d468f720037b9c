#include "services/operations/permissions/overwrites.h"

#include "services/access/capabilities.h"
#include "services/access/model.h"
#include "services/tableau/permissions.h"

namespace tw {
namespace {

Task<QList<Record>> atRiskInProject(StepRun run, ProjectTree before, ProjectTree after, QString projectId) {
    QList<Record> items;
    QSet<QString> newlyLocked;
    for (const QString& id : after.subtree(projectId)) {
        if (before.rulerOf(id) == id && after.rulerOf(id) != id) {
            items << before.project(id);
        }
        if (before.lockOver(id).isEmpty() && !after.lockOver(id).isEmpty()) {
            newlyLocked << id;
        }
    }
    for (const Kind kind : newlyLocked.isEmpty() ? Kinds() : contentKinds + Kinds{Kind::VirtualConnection}) {
        const std::shared_ptr<const Listing> listing = co_await run.reads().list(kind);
        std::ranges::copy_if(listing->byId(), std::back_inserter(items),
                             [&](const Record& item) { return newlyLocked.contains(item[field::projectId]); });
    }
    co_return items;
}

/// The rules of the item and, for a workbook that hides its tabs, those of its views.
Task<QList<SavedRules>> readRulesWithViews(StepRun run, Record item) {
    QList<Record> holders{item};
    if (item.kind() == Kind::Workbook && item[field::showTabs] != true) {
        holders << co_await run.readAll(Kind::View, item.ref());
    }
    QList<SavedRules> saved;
    for (const Record& holder : std::as_const(holders)) {
        const Rules rules = co_await readRules(run.session(), holder.ref(), Priority::Interactive, run.stop());
        saved.append({.item = holder.ref(),
                      .name = holder.name(),
                      .rules = rules,
                      .projectId = item[placeColumn(item.kind())],
                      .workbookId = holder.kind() == Kind::View ? item.id() : QString()});
    }
    co_return saved;
}

Task<> saveAtRisk(StepRun run, Record item, QString lockId, QList<SavedRules>* into) {
    const ItemRef locking(Kind::Project, lockId);
    Rules lock = co_await run.reads().rules(locking);
    QList<SavedRules> saved = co_await readRulesWithViews(run, item);
    if (item.kind() == Kind::VirtualConnection) {
        lock = co_await readVirtualDefaults(run.session(), locking, run.stop());
    } else if (item.kind() == Kind::Project) {
        const Rules defaults = co_await readVirtualDefaults(run.session(), item.ref(), run.stop());
        saved.first().rules.insert(defaults);
        saved.first().hasVirtualDefaults = true;
    }
    for (SavedRules& each : saved) {
        const Kind kind = each.item.kind();
        const QString scope = kind == Kind::VirtualConnection ? virtualScope : defaultScope(kind);
        each.imposed = digestOf(kind == Kind::Project ? lock : rulesFor(kind, copyScope(lock, scope)));
    }
    *into << saved;
}

} // namespace

Task<QList<SavedRules>> readRulesAtRisk(StepRun run, Record item, Values after) {
    const ProjectTree before = co_await run.reads().projects();
    const bool isProject = item.kind() == Kind::Project;
    const ProjectTree tree = isProject ? before.with(after.appliedTo(item)) : before;
    QList<Record> items;
    if (isProject) {
        items = co_await atRiskInProject(run, before, tree, item.id());
    } else if (const QString from = item[field::projectId];
               !from.isEmpty() && tree.lockOver(from).isEmpty() && !tree.lockOver(after[field::projectId]).isEmpty()) {
        items << item;
    }
    QList<SavedRules> saved;
    auto all = forEachIndex(items.size(), run.site().connection().parallel, [&](qsizetype index) {
        const Record& each = items.at(index);
        const QString place = each.kind() == Kind::Project ? each.id() : each[field::projectId];
        return saveAtRisk(run, each, tree.lockOver(isProject ? place : after[field::projectId]), &saved);
    });
    co_await all;
    co_return saved;
}

QList<Step> restoreOverwrittenSteps(Database& database, const QList<SavedRules>& overwritten) {
    QStringList unrecorded;
    for (const SavedRules& saved : overwritten) {
        if (saved.imposed.isEmpty()) {
            unrecorded << saved.item.id;
        }
    }
    // A journal of format 2 does not say what the lock imposed, so the cache must.
    const AccessModel model = unrecorded.isEmpty() ? AccessModel() : loadAccessModel(database, unrecorded);
    QList<Step> steps;
    for (SavedRules saved : overwritten) {
        if (saved.imposed.isEmpty()) {
            const AccessModel::Item* item = model.find(saved.item.id);
            const bool isLocked = item != nullptr && model.sourceOf(*item).locked;
            saved.imposed = digestOf(
                rulesFor(saved.item.kind(), isLocked ? model.rulesOver(*item).value_or(saved.rules) : saved.rules));
        }
        steps.emplace_back(restoreOverwrittenStep(saved)).needs = {0};
    }
    return steps;
}

} // namespace tw
