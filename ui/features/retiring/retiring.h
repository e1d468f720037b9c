#pragma once

#include "models/policyfile.h"
#include "ui/plans/operationactions.h"
#include "ui/tables/tables.h"

namespace tw {

/// The campaigns of retiring, above the workbooks of the selected one.
QWidget* makeRetiringPage(OpenSite& site, Tables& tables);
/// Tabwarden's backups, above Tableau's recycle bin.
QWidget* makeDeletedPage(OpenSite& site, Tables& tables);
/// They go by the window's audit policy.
HandBuiltForms retireForms(PolicyFile& policy);

} // namespace tw
