#include "services/access/rulelists.h"

#include "services/access/verdict.h"
#include "services/core/text.h"

namespace tw {

QStringList scopesOf(Kind holder) {
    QStringList scopes{ownScope};
    if (holder == Kind::Project) {
        std::ranges::transform(contentKinds, std::back_inserter(scopes), defaultScope);
    }
    return scopes;
}

QString scopeWord(const QString& scope) {
    return scope == ownScope ? scope : kindName(kindInScope(scope, Kind::Project));
}

Rules settableIn(const Rules& rules, const QString& scope) {
    return changeBetween({}, copyScope(rules, scope, scope));
}

QList<RuleList> editableLists(const AccessModel& model, const QString& projectId) {
    QMultiMap<std::pair<QString, Kind>, const AccessModel::Item*> holders;
    for (const AccessModel::Item* item : model.inProject(projectId)) {
        // An item whose source of rules is not known may be editable, so it is listed as unread.
        if (const QString holder = model.sourceOf(*item).holder; holder == item->id || holder.isEmpty()) {
            holders.insert({model.pathOf(item->id), item->kind}, item);
        }
    }
    QList<RuleList> lists;
    for (const AccessModel::Item* item : std::as_const(holders)) {
        const std::shared_ptr<const Rules> rules = model.holdsOwnRules(*item) ? model.rules.value(item->id) : nullptr;
        for (const QString& scope : scopesOf(item->kind)) {
            lists.append({item, scope, rules ? std::optional(settableIn(*rules, scope)) : std::nullopt});
        }
    }
    return lists;
}

QString whyNotEditable(const AccessModel& model, const AccessModel::Item& item) {
    const AccessModel::Source source = model.sourceOf(item);
    const QString name = inQuotes(item.name);
    if (source.personal) {
        return Tr::tr("%1 is in a personal space, where permissions cannot be set. Move it to a project first.")
            .arg(name);
    }
    if (source.holder.isEmpty()) {
        return Tr::tr("The project or workbook of %1 is not in the cache. Sync first.").arg(name);
    }
    return source.holder == item.id
               ? QString()
               : Tr::tr("%1 takes its permissions from %2. Choose that instead.").arg(name, sourcePhrase(model, item));
}

std::optional<UserSet> peopleOf(const AccessModel& model, const QString& granteeId) {
    if (const qsizetype user = model.userIndex(granteeId); user >= 0) {
        UserSet one;
        one.set(user);
        return one;
    }
    const QStringList groups = model.groupSets.value(granteeId, {.groups = {granteeId}}).groups;
    UserSet people(model.users.size(), !groups.isEmpty());
    for (const QString& id : groups) {
        if (!model.groups.contains(id) || !model.groups[id].complete) {
            return std::nullopt;
        }
        people &= model.groups[id].members;
    }
    return people;
}

} // namespace tw
