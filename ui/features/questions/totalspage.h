#pragma once

#include "ui/tables/tables.h"

namespace tw {

/// Content and storage by project or by owner, against an earlier month.
QWidget* makeTotalsPage(OpenSite& site, Tables& tables);

} // namespace tw
