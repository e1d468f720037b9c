#pragma once

#include "services/profiles/profiles.h"
#include "ui/frame/shell.h"

#include <QSettings>

namespace tw {

/// Tells of jobs and events in the window and on the desktop, and registers the dialog that says where else to.
/// A profile with no id, the demo's, keeps its channels in memory.
void addNotifications(Shell& shell, QWidget* owner, const Profiles& profiles);

} // namespace tw
