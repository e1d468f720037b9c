#pragma once

#include "ui/plans/operationactions.h"
#include "ui/tables/tables.h"

namespace tw {

/// The page that lists database credentials, above the items that use the selected ones.
QWidget* makeCredentialsPage(OpenSite& site, Tables& tables);
/// The forms that change a password, or a host or account. They start with the credentials of the selected item.
HandBuiltForms loginForms();

} // namespace tw
