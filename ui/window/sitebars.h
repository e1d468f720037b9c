#pragma once

#include "models/syncdriver.h"
#include "services/profiles/profiles.h"
#include "ui/kit/actions.h"

#include <QToolBar>

// The strips above and below an open site.
namespace tw {

/// The profile switcher, Back and Forward, search, and the age of the cache.
QToolBar* makeToolBar(const Actions& actions, SyncDriver& sync, const Profile& profile, QMenu* profileMenu);

/// A running sync's progress, and Cancel. Empty while none runs.
QWidget* makeSyncProgress(const Actions& actions, SyncDriver& sync);

} // namespace tw
