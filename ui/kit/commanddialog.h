#pragma once

#include "services/core/commandline.h"
#include "ui/kit/dialog.h"

namespace tw {

using CommandMaker = std::function<QList<CommandLine>()>;

/// `writes` offers to add --yes.
void showCommands(QWidget* parent, const QList<CommandLine>& commands, bool writes);
/// The button with which a dialog shows how to do the same on the command line.
QPushButton* addCommandButton(Dialog& dialog);
/// Adds that button. `make` may throw, if the dialog is not filled in.
void offerCommands(Dialog& dialog, const CommandMaker& make);

} // namespace tw
