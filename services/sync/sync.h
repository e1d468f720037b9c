#pragma once

#include "services/cache/status.h"
#include "services/lineage/scope.h"
#include "services/site/site.h"

namespace tw {

enum class Depth {
    Quick,  ///< Newer rows and counts.
    Normal, ///< Every list; per-item calls for what changed or is over a day old.
    Full,
};

struct SyncProgress {
    QString stream; ///< The plural of the stream with the most work left.
    qint64 streamDone = 0;
    qint64 streamTotal = 0;
    double fraction = 0;

    /// "Syncing views 4,000 / 25,000".
    QString describe() const;
};

struct SyncOptions {
    Depth depth = Depth::Normal;
    /// None means all. A stream that these need and that was never synced is added.
    QList<const Stream*> only;
    QList<const Stream*> skip;
    /// These are synced as by a quick sync, and as by a full one, whatever the depth.
    QList<const Stream*> quickly;
    QList<const Stream*> fully;
    LineageScope lineage;
    /// How long to wait for another sync of this cache to end.
    Milliseconds waitForOthers{0};
    /// Planning changes nothing, so such a sync draws no conclusions for the record: no totals, and nothing spared.
    bool isForAPlan = false;
    std::function<void(const SyncProgress&)> onProgress;
    /// A sentence that the person should see.
    std::function<void(const QString&)> onNotice;
};

/// Brings the cache up to date, and returns the state of each stream that ran. One stream's failure is its state;
/// what is thrown concerns them all: no sign-in, no disk, another sync, or a cancellation.
Task<QList<StreamStatus>> syncSite(Site* site, SyncOptions options, std::stop_token stop);

} // namespace tw
