#pragma once

#include "services/domain/projecttree.h"

namespace tw {

/// What a change does to permissions, found by comparing which lock governs each project before and after.
QString lockWarning(const ProjectTree& before, const ProjectTree& after, const QString& id);

} // namespace tw
