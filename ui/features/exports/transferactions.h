#pragma once

#include "ui/context/opensite.h"
#include "ui/context/selection.h"
#include "ui/kit/actions.h"

namespace tw {

/// Registers the actions that save files. They last as long as `owner`, which also parents their dialogs.
void addTransferActions(OpenSite& site, Actions& actions, Selection& selection, QWidget* owner);

} // namespace tw
