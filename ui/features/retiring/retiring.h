#pragma once

#include "models/policyfile.h"
#include "ui/plans/operationactions.h"
#include "ui/tables/tables.h"

namespace tw {

/// The list of retiring campaigns, above the workbooks of the selected one.
QWidget* makeRetiringPage(OpenSite& site, Tables& tables);
/// Tabwarden's backups, above Tableau's recycle bin.
QWidget* makeDeletedPage(OpenSite& site, Tables& tables);
/// The forms that start and finish a campaign for workbooks or licences, and purge the archive. They use the window's
/// audit policy.
HandBuiltForms retireForms(PolicyFile& policy);

} // namespace tw
