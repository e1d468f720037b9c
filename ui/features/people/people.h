#pragma once

#include "ui/tables/streamsworkspace.h"

namespace tw {

/// Users, groups and who is in which.
WorkspaceSpec peopleWorkspace(Tables& tables, Navigator& navigator, SyncDriver& sync);

} // namespace tw
