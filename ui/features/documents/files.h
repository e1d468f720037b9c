#pragma once

#include "models/syncdriver.h"
#include "ui/context/selection.h"
#include "ui/kit/actions.h"

namespace tw {

/// For a workbook, a data source, or the row of the stream of files that stands for one.
void lookInside(OpenSite& site, const ItemRef& item, QWidget* parent);
/// Registers "Look inside" and "Read the site's files…".
void addFileActions(OpenSite& site, Actions& actions, Selection& selection, SyncDriver& sync, QWidget* owner);

} // namespace tw
