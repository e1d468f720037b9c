#pragma once

#include "ui/tables/tables.h"

namespace tw {

class PolicyFile;

/// What is refreshed and never opened, above what is opened and out of date.
QWidget* makeRefreshUsePage(OpenSite& site, Tables& tables, PolicyFile& policy);

} // namespace tw
