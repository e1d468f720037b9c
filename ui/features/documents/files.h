#pragma once

#include "models/syncdriver.h"
#include "ui/context/navigator.h"
#include "ui/context/selection.h"
#include "ui/kit/actions.h"

namespace tw {

/// Opens the "Inside the file" tab of a workbook or data source. `item` can also be its row in the list of files.
void lookInside(OpenSite& site, Navigator& navigator, const ItemRef& item, QWidget* parent);
/// Asks whether to look inside a workbook or data source, or to publish it. See `openDroppedFile` for other files.
void askAboutDroppedFile(OpenSite& site, QWidget* parent, const QString& file);
/// Registers "Look inside" and "Read the site's files…".
void addFileActions(OpenSite& site, Actions& actions, Navigator& navigator, Selection& selection, SyncDriver& sync,
                    QWidget* owner);

} // namespace tw
