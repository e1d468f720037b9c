#pragma once

#include "ui/context/selection.h"
#include "ui/context/sites.h"
#include "ui/kit/actions.h"

namespace tw {

/// Switches the window to the site that will be changed, and asks there how these items of `from` are to be promoted.
void promoteTo(const Sites& sites, const KnownSite& from, const QList<Record>& items, const KnownSite& to);
/// Registers "Promote to another site…".
void addPromoteAction(OpenSite& site, const Sites& sites, Actions& actions, Selection& selection, QWidget* owner);

} // namespace tw
