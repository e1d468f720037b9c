#pragma once

#include "tests/support/rig.h"

namespace tw::test {

/// What must be synced before access is known.
inline const QStringList accessStreamNames{"users", "groups", "group_users", "group_sets", "permissions"};

/// By an item's id, the ids of the users who can view it.
using Readers = QMap<QString, QSet<QString>>;

/// Decided for one user and item at a time, straight from the demo site's state, with none of the product's code.
Readers readersOnSite(Rig& rig);

} // namespace tw::test
