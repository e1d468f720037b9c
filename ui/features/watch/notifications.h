#pragma once

#include "models/syncdriver.h"
#include "ui/context/opensite.h"
#include "ui/kit/actions.h"
#include "ui/kit/settingsdialog.h"

#include <QSettings>

namespace tw {

/// Reports finished jobs and site events in the window and on the desktop, and registers the settings for the other
/// notification channels.
void addNotifications(OpenSite& site, Actions& actions, SyncDriver& sync, const PolicyFile& policy,
                      SettingsPages& settingsPages, QSettings& settings, const Profiles& profiles, QWidget* owner);

} // namespace tw
