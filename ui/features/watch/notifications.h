#pragma once

#include "models/syncdriver.h"
#include "ui/context/opensite.h"
#include "ui/kit/actions.h"
#include "ui/kit/settingsdialog.h"

#include <QSettings>

namespace tw {

/// Tells of jobs and events in the window and on the desktop, and registers the settings that say where else to.
void addNotifications(OpenSite& site, Actions& actions, SyncDriver& sync, SettingsPages& settingsPages,
                      QSettings& settings, const Profiles& profiles, QWidget* owner);

} // namespace tw
