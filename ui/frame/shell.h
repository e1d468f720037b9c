#pragma once

#include "models/display.h"
#include "models/policyfile.h"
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
    QSettings& settings;
    PolicyFile& policy;
    /// Good and plain news pass through the status bar; the rest stays until it is dismissed.
    std::function<void(Tone, const QString&)> report;

    /// Without any that have just vanished.
    QList<Record> selected() const;
    /// Null unless exactly one is selected.
    Record onlySelected() const { return selection.keys().size() == 1 ? selected().value(0) : Record(); }
    /// Whether the profile may write, something is selected, and all of it is of these kinds.
    bool canEdit(const QStringList& kinds) const;
};

} // namespace tw
