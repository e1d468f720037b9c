#pragma once

#include "ui/context/selection.h"
#include "ui/context/sites.h"
#include "ui/kit/actions.h"

namespace tw {

/// Switches the window to the site `to`, and asks there how to promote these items of the site `from`.
void promoteTo(const Sites& sites, const KnownSite& from, const QList<Record>& items, const KnownSite& to);
/// Registers "Promote to another site…".
void addPromoteAction(OpenSite& site, const Sites& sites, Actions& actions, Selection& selection, QWidget* owner);

} // namespace tw
