#pragma once

#include "ui/kit/actions.h"

namespace tw {

/// The first screen, shown while no site is open.
QWidget* makeWelcomePage(const Actions& actions);

} // namespace tw
