#pragma once

#include "services/engine/plan.h"
#include "services/operations/people/signinways.h"
#include "services/site/site.h"

// Steps and plans about users and groups. Bad input is Fault::BadInput.
namespace tw {

Step createUserStep(const QString& name, const QString& role, const SignInWay& way = {});
/// The warning for a step that adds a user to Tableau Cloud.
QString invitationWarning();
Step removeUserStep(const ItemRef& user, const QString& name, const QString& role);

/// Returns the step that adds the user to an existing group, or removes them. It checks that the group has not been
/// renamed.
Step memberStep(const ItemRef& user, const QString& userName, const Record& group, bool isMember);
/// Returns the steps that remove the user from each of these groups that would license them again at sign-in.
QList<Step> leaveLicensingGroupsSteps(Database& database, const Record& user, const QList<Record>& groups);

Plan planCreateGroup(const QString& name, const QList<Record>& members = {});
/// Tableau deletes a group's permissions with it, so all the site's permissions are read again first, unless
/// `trustsCachedRules` is set.
Plan planDeleteGroups(Database& database, const QList<Record>& groups, bool trustsCachedRules = false);
/// Adds the users to the group, or removes them from it.
Plan planMembers(Database& database, const Record& group, const QList<Record>& users, bool isMember);

} // namespace tw
