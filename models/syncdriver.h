#pragma once

#include "models/reloader.h"
#include "services/sync/sync.h"

#include <QDeadlineTimer>
#include <QTimer>

namespace tw {

/// Runs the window's syncs, one at a time, and says how they stand.
class SyncDriver : public QObject {
    Q_OBJECT
public:
    static constexpr std::chrono::minutes usualInterval{5};

    explicit SyncDriver(Site& site, QObject* parent = nullptr);

    /// Does nothing while one runs. Afterwards a quick sync follows at each interval, unless the person has to act.
    void start(Depth depth);
    /// For a stream that is synced on demand. It waits for a sync that is running.
    void startOnly(const Stream& stream);
    /// With zero, it syncs only when asked.
    void setInterval(std::chrono::minutes interval);
    /// None if no sync is due.
    std::optional<Milliseconds> timeToNext() const;
    void cancel() { m_stop.request_stop(); }

    bool isRunning() const { return m_running; }
    double fraction() const { return m_progress.fraction; }
    /// What is happening, with the time left of any wait that Tableau asked for. Empty if nothing is.
    QString activity() const;
    /// "Synced 4 min ago".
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
    /// A sync begins by checking the whole cache, so the first screen gets 1 ms for each MB of it before that.
    QDeadlineTimer m_headStart;
    std::stop_source m_stop;
    SyncProgress m_progress;
    QDateTime m_throttledUntil;
    QList<const Stream*> m_wanted;
    QTimer m_next;
    std::chrono::minutes m_interval = usualInterval;
    bool m_running = false;
    bool m_goesOn = false;
    /// Unset until it has been read.
    std::optional<QString> m_syncedAt;
    Reloader m_ageReloader;
};

} // namespace tw
