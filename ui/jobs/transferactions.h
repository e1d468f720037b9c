#pragma once

#include "ui/frame/shell.h"

namespace tw {

/// Registers the actions that save files. They last as long as `owner`, which also parents their dialogs.
void addTransferActions(Shell& shell, QWidget* owner);

} // namespace tw
