#pragma once

#include "models/policyfile.h"

namespace tw {

/// Earlier releases kept a profile's saved filters in the settings. This turns each into a saved question in the
/// profile's policy file, and returns how many there were. If saving throws, the filters stay in the settings.
int migrateSavedFilters(QSettings& settings, const QString& profileId, PolicyFile& policy);

} // namespace tw
