#pragma once

#include "models/policyfile.h"
#include "ui/tables/streamsworkspace.h"

namespace tw {

/// Users, groups, who is in which, and licences.
WorkspaceSpec peopleWorkspace(OpenSite& site, Actions& actions, Tables& tables, Navigator& navigator, SyncDriver& sync,
                              PolicyFile& policy, QSettings& settings);

} // namespace tw
