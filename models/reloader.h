#pragma once

#include "services/site/site.h"

#include <QElapsedTimer>
#include <QTimer>

namespace tw {

/// Keeps a model up to date with the cache: it reads again whenever a table that its last read used has changed. Reads
/// run one at a time, off the GUI thread, and at most a few times a second however fast a sync writes.
class Reloader : public QObject {
    Q_OBJECT
public:
    /// Runs on the GUI thread with what was read.
    using Apply = std::function<void()>;
    using Read = std::function<Apply(Database&)>;

    /// `prepare` runs on the GUI thread, and returns the work for the pool.
    Reloader(Site& site, std::function<Read()> prepare);

    /// Starts a new read, and cancels any that is running.
    void restart();
    /// Reads only while the widget is visible. Changes made while it is hidden cause a read when it is next shown.
    void followVisibilityOf(QObject* widget);
    bool isBusy() const { return m_reading || m_wanted; }

signals:
    void loaded();
    void failed(const QString& message);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    // In milliseconds.
    static constexpr int shortestPause = 400;
    static constexpr int longestPause = 15000;

    void start();
    void noteChange(const QSet<QString>& tables);
    void finish(int generation, const Apply& apply, const std::optional<QSet<QString>>& tables);

    Site& m_site;
    std::function<Read()> m_prepare;
    QTimer m_pause;
    std::stop_source m_stop;
    /// The tables that the last read used. Unset until a read has succeeded.
    std::optional<QSet<QString>> m_tables;
    /// The changes that arrived during the current read. Which of them matter is known only when it ends.
    QList<QSet<QString>> m_changesMeanwhile;
    QElapsedTimer m_clock;
    int m_generation = 0;
    bool m_active = true;
    bool m_reading = false;
    bool m_wanted = false;
};

} // namespace tw
