#pragma once

#include "services/core/commandline.h"
#include "ui/kit/dialog.h"

namespace tw {

using CommandMaker = std::function<QList<CommandLine>()>;

/// Shows the commands for copying. If `writes` is set, a check box offers to add --yes to them.
void showCommands(QWidget* parent, const QList<CommandLine>& commands, bool writes);
/// Adds the "Command line…" button to a dialog. The caller connects it.
QPushButton* addCommandButton(Dialog& dialog);
/// Adds the "Command line…" button, and has it show the commands from `make`. `make` may throw if the dialog is not
/// filled in.
void offerCommands(Dialog& dialog, const CommandMaker& make);

} // namespace tw
