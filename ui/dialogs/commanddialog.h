#pragma once

#include "services/core/commandline.h"
#include "ui/dialogs/plandialog.h"

namespace tw {

// The button with which a dialog shows how to do the same on the command line.

using CommandMaker = std::function<QList<CommandLine>()>;

/// `make` may throw, if the dialog is not filled in.
void offerCommands(Dialog& dialog, const Profile& profile, const CommandMaker& make);
/// For a dialog that makes a plan.
void offerPlanCommands(Dialog& dialog, Shell& shell, const std::function<PlanDialog::Planner()>& make);

} // namespace tw
