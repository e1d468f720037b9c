#pragma once

#include "ui/tables/streamsworkspace.h"

namespace tw {

/// The journal of one's own plans, the changes that syncs saw, and Tableau's activity events.
WorkspaceSpec historyWorkspace(OpenSite& site, Actions& actions, Tables& tables, Navigator& navigator,
                               SyncDriver& sync);

} // namespace tw
