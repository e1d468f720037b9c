#pragma once

#include "ui/context/navigator.h"
#include "ui/context/selection.h"
#include "ui/kit/actions.h"
#include "ui/plans/operationactions.h"

namespace tw {

/// Registers "Show access", "Read permissions again" and "Export rules…", for as long as `owner` lasts.
void addAccessActions(OpenSite& site, Actions& actions, Navigator& navigator, Selection& selection, QWidget* owner);
/// The form for rules.
HandBuiltForms accessForms();

/// Reads the rules that bear on an item from the server, and reports how that went.
void readRulesAgain(OpenSite& site, QWidget* owner, const Record& item);

} // namespace tw
