#pragma once

#include "services/access/model.h"
#include "services/site/site.h"
#include "services/sync/freshen.h"

namespace tw {

/// Reads the rules that these items hold into the cache.
Task<> readRulesOfAll(Site* site, QList<ItemRef> items, std::stop_token stop);
/// The same, but a refusal does not stop the others. Returns the reason for each, by the item's id.
Task<QMap<QString, QString>> readRulesWherePossible(Site* site, QList<ItemRef> items, std::stop_token stop);
/// By project, its defaults for virtual connections, which the cache does not hold.
Task<QHash<QString, Rules>> readVirtualDefaultsOf(Site* site, QList<ItemRef> projects, std::stop_token stop);
/// The lists that say which items there are, which of them hold rules, and what grantees are called.
Task<Freshened> freshenHoldersAndGrantees(Site* site, std::stop_token stop);

struct FreshRules : Freshened {
    /// The ids of the items whose rules Tableau refused.
    QStringList unread;
};

/// Those lists, and the rules in and below the project and of the projects above it. Tableau does not mark an item as
/// changed when its rules change, so a sync can miss that for a day.
Task<FreshRules> freshenRulesIn(Site* site, QString projectId, std::stop_token stop);
/// The rules that bear on these items, and the members of the groups that the rules name.
Task<Freshened> freshenAccessTo(Site* site, QStringList itemIds, std::stop_token stop);
/// The ids of the groups that the model's rules name, themselves or through a group set.
QStringList groupsNamedIn(const AccessModel& model);
/// Reads the rules that bear on an item: its own or its lock's, its projects', and a workbook's views'.
Task<> refreshRules(Site* site, ItemRef item, std::stop_token stop);
/// After these items were made, moved, locked or unlocked: forgets the rules that Tableau overwrote, and reads those
/// that count from now on. Does nothing if permissions were never synced.
Task<> settleRules(Site* site, QStringList ids, std::stop_token stop);

} // namespace tw
