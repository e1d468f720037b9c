#pragma once

#include "models/syncdriver.h"
#include "ui/context/opensite.h"
#include "ui/context/sites.h"
#include "ui/kit/actions.h"

namespace tw {

/// Registers the sync actions and the two checks of the site (reading and making changes), for as long as `owner`
/// lasts.
void addSiteActions(OpenSite& site, const Sites& sites, Actions& actions, SyncDriver& sync, QWidget* owner);

} // namespace tw
