#pragma once

#include "models/syncdriver.h"
#include "ui/context/opensite.h"
#include "ui/context/sites.h"
#include "ui/kit/actions.h"

namespace tw {

/// Registers the kinds of sync, and the check of the site's replies, for as long as `owner` lasts.
void addSiteActions(OpenSite& site, const Sites& sites, Actions& actions, SyncDriver& sync, QWidget* owner);

} // namespace tw
