#pragma once

#include "services/engine/plan.h"
#include "services/site/site.h"

// Plans about users and groups. Bad input is Fault::BadInput.
namespace tw {

Plan planAddUser(const QString& name, const QString& role);
/// Hands all that a user owns on the server right now to a successor, and only if all of that works, unlicenses or
/// removes them.
Task<Plan> planOffboard(Site* site, Record leaver, Record successor, bool remove, std::stop_token stop);
/// Throws Fault::BadInput if they own anything, since Tableau would then unlicense them and refuse.
Task<Plan> planRemoveUser(Site* site, Record user, std::stop_token stop);

Plan planCreateGroup(const QString& name, const QList<Record>& members = {});
/// Unless `trustsCachedRules`, all the site's rules are read again first, since Tableau deletes those of the group.
Plan planDeleteGroups(Database& database, const QList<Record>& groups, bool trustsCachedRules = false);
/// Adds the users to the group, or removes them from it.
Plan planMembers(Database& database, const Record& group, const QList<Record>& users, bool isMember);

} // namespace tw
