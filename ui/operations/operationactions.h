#pragma once

#include "ui/frame/shell.h"

namespace tw {

/// Registers the menu entries that the operations declare, and Undo. They last as long as `owner`, which also parents
/// their dialogs.
void addOperationActions(Shell& shell, QWidget* owner);

} // namespace tw
