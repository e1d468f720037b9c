#pragma once

#include "models/policyfile.h"
#include "ui/tables/tables.h"

namespace tw {

/// Registers "Test webhook", for as long as `owner` lasts.
void addJobActions(OpenSite& site, Actions& actions, Selection& selection, QWidget* owner);

} // namespace tw
