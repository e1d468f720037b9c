#pragma once

#include "services/cache/status.h"
#include "services/lineage/scope.h"
#include "services/site/site.h"

namespace tw {

enum class Depth {
    Quick,  ///< Fetches only newer rows, and compares counts.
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
    /// The streams to sync; empty means all. A stream that these need and that was never synced is added.
    QList<const Stream*> only;
    QList<const Stream*> skip;
    /// The streams in `quickly` get a quick sync, and those in `fully` a full sync, whatever `depth` is.
    QList<const Stream*> quickly;
    QList<const Stream*> fully;
    LineageScope lineage;
    /// How long to wait for another sync of this cache to end.
    Milliseconds waitForOthers{0};
    /// True for the sync that precedes a plan. Planning must change nothing, so such a sync saves no monthly totals and
    /// does not mark retiring workbooks as spared.
    bool isForAPlan = false;
    std::function<void(const SyncProgress&)> onProgress;
    /// Receives messages that the user should see.
    std::function<void(const QString&)> onNotice;
};

/// Brings the cache up to date, and returns the status of each stream that ran. A stream that fails says so in its
/// status. An exception means that the whole sync stopped: sign-in failed, the disk is full, another sync is running,
/// or it was cancelled.
Task<QList<StreamStatus>> syncSite(Site* site, SyncOptions options, std::stop_token stop);

} // namespace tw
