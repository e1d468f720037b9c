#pragma once

#include "models/exporter.h"
#include "ui/context/opensite.h"

#include <QWidget>

namespace tw {

/// Asks how and where to save the rows of a table, saves them off the GUI thread, and reports how it went.
void askToExport(OpenSite& site, QWidget* owner, const Exporter& exporter);
/// Saves the rows off the GUI thread without asking anything, and reports how it went.
void saveRows(OpenSite& site, QWidget* owner, const Exporter& exporter, const ExportWish& wish);

} // namespace tw
