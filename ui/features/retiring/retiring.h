#pragma once

#include "models/policyfile.h"
#include "ui/plans/operationactions.h"
#include "ui/tables/streamsworkspace.h"

namespace tw {

/// The rounds of retiring, the notices and the backups.
WorkspaceSpec retiringWorkspace(OpenSite& site, Actions& actions, Tables& tables, Navigator& navigator,
                                SyncDriver& sync);
/// They go by the window's audit policy.
HandBuiltForms retireForms(PolicyFile& policy);

} // namespace tw
