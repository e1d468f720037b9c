#pragma once

#include "services/domain/projecttree.h"

namespace tw {

/// Returns a warning about what changing the project `id` does to permissions, or nothing. Compares which locked
/// project governs each project in its subtree before and after.
QString lockWarning(const ProjectTree& before, const ProjectTree& after, const QString& id);

} // namespace tw
