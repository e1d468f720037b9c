#pragma once

#include "models/policyfile.h"
#include "ui/tables/streamsworkspace.h"

namespace tw {

/// Jobs and their failures, and all that is scheduled.
WorkspaceSpec jobsWorkspace(OpenSite& site, Actions& actions, Selection& selection, Tables& tables,
                            Navigator& navigator, SyncDriver& sync, PolicyFile& policy);
/// Registers "Test webhook", for as long as `owner` lasts.
void addJobActions(OpenSite& site, Actions& actions, Selection& selection, QWidget* owner);

} // namespace tw
