#pragma once

#include "ui/frame/shell.h"

namespace tw {

// The actions that move files and start jobs. They last as long as `owner`, which also parents their dialogs.

void addTransferActions(Shell& shell, QWidget* owner);
void addJobActions(Shell& shell, QWidget* owner);
/// Either may be empty.
void askToPublish(Shell& shell, QWidget* parent, const QString& file, const Record& project);

} // namespace tw
