#pragma once

#include "services/acrosssites/knownsite.h"

namespace tw {

/// Compares a project, and everything below it, between two sites. Items are matched by kind and path. A row says that
/// an item is `missing` from the second site or `extra` there, that the first site's copy is `newer`, or that their
/// `rules` differ. `id` is the item's id on the first site. Throws Fault::BadInput if either cache lacks its project.
Report compareProjects(const KnownSite& from, const QString& fromProject, const KnownSite& to,
                       const QString& toProject);

} // namespace tw
