#pragma once

#include "ui/context/navigator.h"
#include "ui/context/selection.h"
#include "ui/kit/actions.h"
#include "ui/plans/operationactions.h"

namespace tw {

/// Registers "Open in Tableau", for as long as `owner` lasts.
void addContentActions(OpenSite& site, Actions& actions, Selection& selection, QWidget* owner);
/// The forms for tags and for projects.
HandBuiltForms contentForms(Navigator& navigator);

} // namespace tw
