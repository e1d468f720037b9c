#pragma once

#include "services/acrosssites/knownsite.h"

namespace tw {

/// A project, with all that is below it, on two sites. Items are matched by kind and path. A row says that one is
/// `missing` from the second site or `extra` there, that the first's is `newer`, or that their `rules` differ; `id` is
/// the first site's. Throws Fault::BadInput if either cache lacks its project.
Report compareProjects(const KnownSite& from, const QString& fromProject, const KnownSite& to,
                       const QString& toProject);

} // namespace tw
