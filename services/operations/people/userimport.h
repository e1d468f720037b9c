#pragma once

#include "services/engine/plan.h"
#include "services/operations/people/userfile.h"
#include "services/site/site.h"

namespace tw {

struct UserFile {
    QList<ListedUser> users;
    QStringList unreadColumns;
};

/// Throws Fault::BadInput.
UserFile readUserFile(const QString& path);
/// Appends the steps that add the file's users and set their roles and memberships. The file may name groups that the
/// plan creates.
Task<Plan> withUsersImported(Site* site, Plan plan, UserFile file, std::stop_token stop);

} // namespace tw
