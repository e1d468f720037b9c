#pragma once

#include "ui/tables/tables.h"

namespace tw {

class PolicyFile;

/// The extracts that are refreshed but not opened, above those that are opened but out of date.
QWidget* makeRefreshUsePage(OpenSite& site, Tables& tables, PolicyFile& policy);

} // namespace tw
