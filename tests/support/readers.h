#pragma once

#include "tests/support/rig.h"

namespace tw::test {

/// By an item's id, the ids of the users who can view it.
using Readers = QMap<QString, QSet<QString>>;

/// Decided for one user and item at a time, straight from the demo site's state, with none of the product's code.
Readers readersOnSite(Rig& rig);

} // namespace tw::test
