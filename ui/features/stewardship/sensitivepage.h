#pragma once

#include "ui/plans/operationactions.h"
#include "ui/tables/tables.h"

namespace tw {

/// Follows each class of sensitive data to the content that it reaches, and shows who can see the selected item.
QWidget* makeSensitivePage(OpenSite& site, Tables& tables, PolicyFile& policy);

HandBuiltForms stewardshipForms(PolicyFile& policy);

} // namespace tw
