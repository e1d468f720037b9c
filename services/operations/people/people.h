#pragma once

#include "services/engine/plan.h"
#include "services/operations/people/signinways.h"
#include "services/site/site.h"

// Steps and plans about users and groups. Bad input is Fault::BadInput.
namespace tw {

Step createUserStep(const QString& name, const QString& role, const SignInWay& way = {});
Step removeUserStep(const ItemRef& user, const QString& name, const QString& role);
Plan planAddUser(const QString& name, const QString& role, const SignInWay& way = {});

/// For a group that exists, and must still have its name.
Step memberStep(const ItemRef& user, const QString& userName, const Record& group, bool isMember);
/// Takes the user out of those of these groups that would license them again when they sign in.
QList<Step> leaveLicensingGroupsSteps(Database& database, const Record& user, const QList<Record>& groups);

Plan planCreateGroup(const QString& name, const QList<Record>& members = {});
/// Unless `trustsCachedRules`, all the site's rules are read again first, since Tableau deletes those of the group.
Plan planDeleteGroups(Database& database, const QList<Record>& groups, bool trustsCachedRules = false);
/// Adds the users to the group, or removes them from it.
Plan planMembers(Database& database, const Record& group, const QList<Record>& users, bool isMember);

} // namespace tw
