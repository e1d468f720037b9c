#pragma once

#include "ui/frame/shell.h"

namespace tw {

/// Runs the checks of `tabwarden-cli doctor`, and shows their report.
void showDoctor(Shell& shell, QWidget* parent);

} // namespace tw
