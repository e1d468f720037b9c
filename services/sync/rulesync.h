#pragma once

#include "services/access/model.h"
#include "services/site/site.h"
#include "services/sync/freshen.h"

namespace tw {

/// Reads the permissions of these items into the cache.
Task<> readRulesOfAll(Site* site, QList<ItemRef> items, std::stop_token stop);
/// Like `readRulesOfAll`, but a refusal does not stop the other reads. Returns the reason for each refusal, by item id.
Task<QMap<QString, QString>> readRulesWherePossible(Site* site, QList<ItemRef> items, std::stop_token stop);
/// Each project's default permissions for virtual connections, by project id. The cache does not hold these.
Task<QHash<QString, Rules>> readVirtualDefaultsOf(Site* site, QList<ItemRef> projects, std::stop_token stop);
/// Reads the lists that permissions refer to: content, projects, users, groups and group sets.
Task<Freshened> freshenHoldersAndGrantees(Site* site, std::stop_token stop);

struct FreshRules : Freshened {
    /// The ids of the items whose permissions Tableau refused to give.
    QStringList unread;
};

/// Does `freshenHoldersAndGrantees`, then reads the permissions of the project, of everything in it and of the projects
/// above it. Tableau does not mark an item as changed when its permissions change, so a sync can miss that for a day.
Task<FreshRules> freshenRulesIn(Site* site, QString projectId, std::stop_token stop);
/// Reads the permissions that affect these items, and the members of the groups that those permissions name.
Task<Freshened> freshenAccessTo(Site* site, QStringList itemIds, std::stop_token stop);
/// The ids of the groups that the model's permissions name, directly or through a group set.
QStringList groupsNamedIn(const AccessModel& model);
/// Reads the permissions that affect these items, as `refreshRules` does for one.
Task<> readRulesBearingOn(Site* site, QStringList itemIds, std::stop_token stop);
/// Reads an item again, and the permissions that affect it: its own or those of the project that locks it, those of its
/// projects and, for a workbook, those of its views.
Task<> refreshRules(Site* site, ItemRef item, std::stop_token stop);
/// Call it after these items were created, moved, locked or unlocked. Forgets the permissions that Tableau overwrote,
/// and reads those that now apply. Does nothing if permissions were never synced.
Task<> settleRules(Site* site, QStringList ids, std::stop_token stop);

} // namespace tw
