#pragma once

#include "ui/window/mainwindow.h"

namespace tw {

/// Starts the demo site for the window.
RunningDemo runDemo(int workbooks);

} // namespace tw
