#pragma once

#include "ui/tables/tables.h"

namespace tw {

/// The list of calculated fields, which can be exported as a web page.
QWidget* makeCalculationsPage(OpenSite& site, Tables& tables, Actions& actions);

} // namespace tw
