#include "services/operations/rulelists/listedits.h"

#include "services/access/rulelists.h"
#include "services/core/text.h"
#include "services/operations/common/premises.h"
#include "services/operations/permissions/setrules.h"
#include "services/sync/rulesync.h"

namespace tw {
namespace {

QStringList idsEdited(const QList<ListEdit>& edits) {
    QStringList ids;
    std::ranges::transform(edits, std::back_inserter(ids), [](const ListEdit& edit) { return edit.item.id; });
    ids.removeDuplicates();
    return ids;
}

/// The items that the edits change, each once. Throws Fault::BadInput if an item's rules cannot be edited.
QList<ItemRef> editableHolders(Database& database, const QList<ListEdit>& edits) {
    const QStringList ids = idsEdited(edits);
    const AccessModel model = withVirtualConnections(database, loadItems(database, ids));
    QList<ItemRef> holders;
    for (const QString& id : ids) {
        const AccessModel::Item* item = model.find(id);
        const QString why = item != nullptr ? whyNotEditable(model, *item)
                                            : Tr::tr("The cache no longer has one of the items. Sync first.");
        if (!why.isEmpty()) {
            throw Error(Fault::BadInput, why);
        }
        holders.append({item->kind, id});
    }
    return holders;
}

Plan planFromReadLists(Database& database, const QString& title, const QList<ListEdit>& edits,
                       const QMap<QString, QString>& unread, const QHash<QString, Rules>& virtualDefaults) {
    const AccessModel model = withVirtualConnections(database, loadAccessModel(database, idsEdited(edits)));
    Plan plan = makePlan(title, {});
    for (const ListEdit& edit : edits) {
        const std::shared_ptr<const Rules> held = model.rules.value(edit.item.id);
        if (!held || unread.contains(edit.item.id)) {
            plan.notes << joinSentences({Tr::tr("The permissions of %1 could not be read, so they are left unchanged.")
                                             .arg(inQuotes(model.pathOf(edit.item.id))),
                                         unread.value(edit.item.id)});
            plan.fallsShort = true;
            continue;
        }
        const Rules all = edit.scope == virtualScope ? virtualDefaults.value(edit.item.id) : *held;
        const Rules current = settableIn(all, edit.scope);
        const Rules change = changeBetween(current, edit.wanted(current));
        if (change.isEmpty()) {
            continue;
        }
        Step& step =
            plan.steps.emplace_back(setRulesStep(database, edit.item, model.find(edit.item.id)->name, all, change));
        step.premises = edit.premises;
        QHash<QString, QString> names = edit.granteeNames;
        for (const RuleKey& key : change.keys()) {
            if (names.contains(key.granteeId)) {
                step.premises << stillNamed({findKind(key.granteeKind), key.granteeId}, names.take(key.granteeId));
            }
        }
    }
    plan.notes.removeDuplicates();
    return plan;
}

} // namespace

QList<CommandLine> commandsOf(const RuleDraft& draft) {
    QList<CommandLine> lines;
    for (const RuleDraft::Holder& holder : draft.holders()) {
        Rules change;
        for (const RuleKey& key : holder.before.keys() + holder.after.keys()) {
            if (holder.before.value(key) != holder.after.value(key)) {
                change[key] = holder.after.value(key);
            }
        }
        lines << commandsThatSet({holder.item.kind, holder.item.id}, change);
    }
    return lines;
}

QList<ListEdit> editsOf(const RuleDraft& draft) {
    const auto shared = std::make_shared<const RuleDraft>(draft);
    QList<ListEdit> edits;
    for (const RuleDraft::Holder& holder : draft.holders()) {
        for (const QString& scope : scopesOf(draft.kind())) {
            const Rules after = settableIn(holder.after, scope);
            const Rules edited = changeBetween(settableIn(holder.before, scope), after);
            if (edited.isEmpty() && !draft.setsAnyWhole(scope)) {
                continue;
            }
            const auto wanted = [shared, after, edited](const Rules& current) {
                Rules change = edited;
                for (const RuleKey& key : current.keys() + after.keys()) {
                    if (shared->isSetWhole(key)) {
                        change[key] = after.value(key);
                    }
                }
                return withChange(current, change);
            };
            edits.append({{draft.kind(), holder.item.id}, scope, wanted});
        }
    }
    return edits;
}

Task<Plan> planListEdits(Site* site, QString title, QList<ListEdit> edits, std::stop_token stop) {
    const QList<ItemRef> holders = co_await site->ask(editableHolders, edits);
    if (!holders.isEmpty()) {
        co_await site->open(stop);
    }
    const QMap<QString, QString> unread = co_await readRulesWherePossible(site, holders, stop);
    QList<ItemRef> projects;
    for (const ListEdit& edit : std::as_const(edits)) {
        projects << (edit.scope == virtualScope ? QList{edit.item} : QList<ItemRef>());
    }
    const QHash<QString, Rules> virtualDefaults = co_await readVirtualDefaultsOf(site, projects, stop);
    co_return co_await site->ask(planFromReadLists, title, edits, unread, virtualDefaults);
}

} // namespace tw
