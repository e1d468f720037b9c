#pragma once

#include "ui/frame/shell.h"

namespace tw {

/// Registers what can be done with selected items and with tables. They last as long as `owner`, which also parents
/// their dialogs.
void addItemActions(Shell& shell, QWidget* owner);

} // namespace tw
