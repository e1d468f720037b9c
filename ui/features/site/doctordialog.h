#pragma once

#include "ui/context/opensite.h"

#include <QWidget>

namespace tw {

/// Runs the checks of `tabwarden-cli doctor`, and shows their report.
void showDoctor(OpenSite& site, QWidget* parent);

} // namespace tw
