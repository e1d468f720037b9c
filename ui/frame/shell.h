#pragma once

#include "models/display.h"
#include "models/syncdriver.h"
#include "ui/frame/actions.h"
#include "ui/frame/navigator.h"
#include "ui/frame/selection.h"

namespace tw {

/// What the frame gives each workspace and dialog of one open site. It outlives them all.
struct Shell {
    Site& site;
    SyncDriver& sync;
    Actions& actions;
    Navigator& navigator;
    Selection& selection;
    /// Good and plain news pass through the status bar; the rest stays until it is dismissed.
    std::function<void(Tone, const QString&)> report;
};

} // namespace tw
