#pragma once

#include "ui/context/opensite.h"
#include "ui/context/sites.h"

#include <QWidget>

namespace tw {

/// Runs the checks of `tabwarden-cli doctor`, and shows their report.
void showDoctor(OpenSite& site, QWidget* parent);
/// Explains what `tryWrites` does, and runs it if the user agrees.
void askToTryWrites(OpenSite& site, const Sites& sites, QWidget* parent);

} // namespace tw
