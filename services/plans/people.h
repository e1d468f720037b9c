#pragma once

#include "services/cache/database.h"
#include "services/plans/plan.h"

namespace tw {

// Plans about users and groups. Bad input is Fault::BadInput.

Plan planAddUser(const QString& name, const QString& role);
Plan planCreateGroup(const QString& name, const QList<Record>& members = {});
Plan planDeleteGroups(const QList<Record>& groups);
/// Adds the users to the group, or removes them from it.
Plan planMembers(const Record& group, const QList<Record>& users, bool member);
Step removeUserStep(const Record& user);

} // namespace tw
