#pragma once

#include "services/exports/savedexport.h"
#include "ui/tables/tables.h"

namespace tw {

QWidget* makeSavedExportsPage(OpenSite& site, Tables& tables);
void runAndOpenFolder(OpenSite& site, QWidget* parent, const SavedExport& saved);

} // namespace tw
