#pragma once

#include "ui/plans/operationactions.h"
#include "ui/tables/tables.h"

namespace tw {

/// Database logins, above the items that use the selected one.
QWidget* makeCredentialsPage(OpenSite& site, Tables& tables);
/// The forms that change a password or a host. They start with the login of what is selected.
HandBuiltForms loginForms();

} // namespace tw
