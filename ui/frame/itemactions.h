#pragma once

#include "ui/frame/shell.h"

namespace tw {

/// Registers what can be done with selected items. They last as long as `owner`, which also parents
/// their dialogs.
void addItemActions(Shell& shell, QWidget* owner);

/// Copying, exporting and choosing the columns of the table in use.
void addTableActions(Shell& shell, QWidget* owner);
/// Reads the rules that bear on an item from the server, and reports how that went.
void readRulesAgain(Shell& shell, QWidget* owner, const Record& item);

} // namespace tw
