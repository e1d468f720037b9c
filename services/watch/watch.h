#pragma once

#include "services/watch/outbox.h"

namespace tw {

struct News {
    QList<Event> events;
    QStringList problems;
};

/// Makes sure that what happens from now on is told to these channels and to the reader, which is a front that shows
/// events itself.
QFuture<void> startWatching(Site* site, const QStringList& channels, const QString& reader);
/// After a sync: finds the events, delivers them, and returns those that are new to the reader.
Task<News> deliverEvents(Site* site, Channels channels, QString reader, std::stop_token stop);

struct WatchOptions {
    Milliseconds interval = std::chrono::minutes(5);
    bool once = false;
    Channels channels;
    /// The audits run after each sync that read every list, unless this is empty.
    std::optional<Policy> policy;
    std::function<void(const Event&)> onEvent;
    std::function<void(const QString&)> onProblem;
};

/// Syncs on an interval, follows up callbacks and open jobs, and spreads the news, until stopped. It outlasts outages;
/// a refused sign-in ends it. Returns whether its last round went well.
Task<bool> watchSite(Site* site, WatchOptions options, std::stop_token stop);

} // namespace tw
