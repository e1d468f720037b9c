#pragma once

#include "models/policyfile.h"

namespace tw {

/// Earlier releases kept a profile's saved filters in the settings. This makes each a saved question of its policy
/// file, and returns how many there were. If that throws, they stay where they are.
int migrateSavedFilters(QSettings& settings, const QString& profileId, PolicyFile& policy);

} // namespace tw
