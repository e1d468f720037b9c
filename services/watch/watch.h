#pragma once

#include "services/watch/outbox.h"

namespace tw {

struct EventPolicy {
    Policy policy;
    /// Every new finding is an event, and not only the news of high severity.
    bool tellsAllFindings = false;
};

struct News {
    QList<Event> events;
    QStringList problems;
};

/// Makes sure that events from now on reach these channels and the reader. A reader is a front end that shows events
/// itself.
QFuture<void> startWatching(Site* site, const QStringList& channels, const QString& reader);
/// After a sync: finds the events, delivers them, and returns those that are new to the reader.
Task<News> deliverEvents(Site* site, Channels channels, QString reader, EventPolicy telling, std::stop_token stop);

struct WatchOptions {
    Milliseconds interval = std::chrono::minutes(5);
    bool once = false;
    Channels channels;
    /// If set, the audits run with this policy after each sync that read every list.
    std::optional<Policy> policy;
    std::function<void(const Event&)> onEvent;
    std::function<void(const QString&)> onProblem;
};

/// Syncs at an interval, follows up webhook calls and open jobs, and delivers events, until stopped. It continues
/// through outages, but a refused sign-in ends it. Returns whether its last cycle had no problems.
Task<bool> watchSite(Site* site, WatchOptions options, std::stop_token stop);

} // namespace tw
