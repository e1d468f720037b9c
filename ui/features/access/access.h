#pragma once

#include "models/policyfile.h"
#include "ui/context/navigator.h"
#include "ui/context/selection.h"
#include "ui/kit/actions.h"
#include "ui/plans/operationactions.h"

namespace tw {

/// Registers "Who can see what", "Read permissions again", "Start an access review…" and "Export permissions…", for as
/// long as `owner` lasts.
void addAccessActions(OpenSite& site, Actions& actions, Navigator& navigator, Selection& selection,
                      const PolicyFile& policy, QWidget* owner);
/// The custom form for "Edit permissions…".
HandBuiltForms accessForms();

/// Reads from Tableau the permissions that affect an item, and reports how that went.
void readRulesAgain(OpenSite& site, QWidget* owner, const Record& item);

} // namespace tw
