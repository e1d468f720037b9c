#pragma once

#include "services/operations/common/operation.h"
#include "ui/frame/shell.h"

namespace tw {

/// Asks for those of an operation's parameters that the selected items do not give, and then previews its plan. With
/// nothing to ask, it goes straight to the preview. `suggested` is what the form starts with.
void openOperation(Shell& shell, QWidget* parent, const Operation& operation, const MenuEntry& entry,
                   const QList<Record>& selected, const Inputs& suggested = {});

/// Publishes a Tableau file, and takes any other for a file of edits.
void openDroppedFile(Shell& shell, QWidget* parent, const QString& file, const Record& project);

} // namespace tw
