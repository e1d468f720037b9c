#pragma once

#include "models/policyfile.h"
#include "models/reloader.h"
#include "services/sync/sync.h"

#include <QDeadlineTimer>
#include <QTimer>

namespace tw {

/// Runs the window's syncs, one at a time, and reports their progress.
class SyncDriver : public QObject {
    Q_OBJECT
public:
    static constexpr std::chrono::minutes usualInterval{5};

    SyncDriver(Site& site, const PolicyFile& policy);

    /// Starts a sync, unless one is running. Afterwards a quick sync runs at each interval, unless a sync fails in a
    /// way that the user has to fix.
    void start(Depth depth);
    /// Syncs one stream that is read only on demand. If a sync is running, this one follows it.
    void startOnly(const Stream& stream);
    /// Sets the time between quick syncs. With zero, the site is synced only on request.
    void setInterval(std::chrono::minutes interval);
    /// The time until the next automatic sync. Unset if none is scheduled.
    std::optional<Milliseconds> timeToNext() const;
    void cancel() { m_stop.request_stop(); }

    bool isRunning() const { return m_running; }
    double fraction() const { return m_progress.fraction; }
    /// What the sync is doing, or how long Tableau has asked it to wait. Empty when idle.
    QString activity() const;
    /// The age of the cache in words, such as "Synced 4 min ago".
    QString age() const;

signals:
    void changed();
    /// A sync ran to its end. `problem` says which streams are incomplete, if any.
    void finished(const QString& problem);
    void failed(const tw::Error& error);
    void notice(const QString& text);

private:
    void end(bool goOn);
    void scheduleNext();

    Site& m_site;
    const PolicyFile& m_policy;
    /// A sync begins by checking the whole cache, which would slow the first screen. So the first sync waits 1 ms for
    /// each MB of the cache.
    QDeadlineTimer m_headStart;
    std::stop_source m_stop;
    SyncProgress m_progress;
    QDateTime m_throttledUntil;
    QList<const Stream*> m_wanted;
    QTimer m_next;
    std::chrono::minutes m_interval = usualInterval;
    bool m_running = false;
    bool m_goesOn = false;
    /// The time of the last sync. Unset until it has been read from the cache.
    std::optional<QString> m_syncedAt;
    Reloader m_ageReloader;
};

} // namespace tw
