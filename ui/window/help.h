#pragma once

#include "ui/kit/actions.h"

namespace tw {

void showShortcuts(QWidget* parent, const Actions& actions);
void showAbout(QWidget* parent);

} // namespace tw
