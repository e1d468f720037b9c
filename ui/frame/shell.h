#pragma once

#include "models/display.h"
#include "models/policyfile.h"
#include "models/syncdriver.h"
#include "services/profiles/profiles.h"
#include "ui/frame/actions.h"
#include "ui/frame/navigator.h"
#include "ui/frame/selection.h"

namespace tw {

/// What the frame gives each workspace and dialog of one open site. It outlives them all.
struct Shell {
    Site& site;
    /// Its id is empty for the demo site.
    Profile profile;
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
    bool isWritable() const { return !site.connection().readOnly; }

    /// Like `Launcher::start`, with a failure reported.
    template <typename Work, typename OnDone>
    void run(QObject* context, Work work, OnDone onDone) const {
        site.launcher().start(context, std::move(work), std::move(onDone),
                              [this](const Error& error) { report(Tone::Bad, error.message()); });
    }
    /// Runs `work(Database&)` off the GUI thread, and then `onDone` with its result.
    template <typename Work, typename OnDone>
    void read(QObject* context, Work work, OnDone onDone) const {
        run(
            context,
            [cache = &site.cache(), work](const std::stop_token& stop) { return awaited(cache->read(work, stop)); },
            std::move(onDone));
    }
};

} // namespace tw
