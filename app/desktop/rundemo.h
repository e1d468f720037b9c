#pragma once

#include "ui/frame/mainwindow.h"

namespace tw {

/// Starts the demo site for the window.
RunningDemo runDemo(int workbooks);

} // namespace tw
