#pragma once

#include "ui/tables/streamsworkspace.h"

namespace tw {

/// The lists that have no workspace of their own.
WorkspaceSpec inventoryWorkspace(OpenSite& site, Tables& tables, Navigator& navigator, SyncDriver& sync);

} // namespace tw
