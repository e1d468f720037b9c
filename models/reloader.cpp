#include "models/reloader.h"

#include "services/core/memory.h"

#include <QEvent>
#include <QtConcurrentRun>

namespace tw {

Reloader::Reloader(Site& site, std::function<Read()> prepare) : m_site(site), m_prepare(std::move(prepare)) {
    m_pause.setSingleShot(true);

    connect(&m_pause, &QTimer::timeout, this, &Reloader::start);
    connect(&site.cache(), &Cache::changed, this, &Reloader::noteChange);
}

void Reloader::noteChange(const QSet<QString>& tables) {
    if (m_reading) {
        m_changesMeanwhile << tables;
        return;
    }
    m_wanted = m_wanted || !m_tables || tables.isEmpty() || m_tables->intersects(tables);
    // The result of the user's own plan must show promptly, however slow the read is.
    if (m_wanted && tables.contains(stream(Kind::Step).tableName()) && m_pause.remainingTime() > shortestPause) {
        m_pause.start(shortestPause);
    }
    start();
}

void Reloader::restart() {
    ++m_generation;
    m_stop.request_stop();
    m_wanted = true;
    m_pause.stop();
    start();
}

void Reloader::followVisibilityOf(QObject* widget) {
    m_active = false;
    m_wanted = true;
    widget->installEventFilter(this);
}

bool Reloader::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Show || event->type() == QEvent::Hide) {
        m_active = event->type() == QEvent::Show;
        start();
    }
    return false;
}

void Reloader::start() {
    if (!m_wanted || !m_active || m_reading || m_pause.isActive()) {
        return;
    }
    m_wanted = false;
    m_reading = true;
    m_clock.start();
    const int generation = m_generation;
    m_stop = m_site.launcher().start(
        this,
        [cache = &m_site.cache(), read = m_prepare()](const std::stop_token& stop) {
            const auto readAndNote = [read](Database& database) {
                database.takeTablesRead();
                const Apply apply = read(database);
                return std::pair(apply, database.takeTablesRead());
            };
            return awaited(cache->read(readAndNote, stop));
        },
        [this, generation](const std::pair<Apply, QSet<QString>>& read) {
            finish(generation, read.first, read.second);
        },
        [this, generation](const Error& error) {
            finish(generation, [this, error] { emit failed(error.message()); }, std::nullopt);
        });
}

void Reloader::finish(int generation, const Apply& apply, const std::optional<QSet<QString>>& tables) {
    m_reading = false;
    const QList<QSet<QString>> changes = std::exchange(m_changesMeanwhile, {});
    if (generation != m_generation) {
        start();
        return;
    }
    m_tables = tables;
    // A slow read gets a long pause, so that it cannot keep a core busy during a sync.
    m_pause.start(std::clamp(int(3 * m_clock.elapsed()), shortestPause, longestPause));
    std::ranges::for_each(changes, [this](const QSet<QString>& changed) { noteChange(changed); });
    apply();
    // Once its other copies are gone, what was read is freed off the GUI thread.
    QTimer::singleShot(0, this, [last = apply, wasLarge = m_clock.elapsed() > 500]() mutable {
        std::ignore = QtConcurrent::run([doomed = std::make_shared<Apply>(std::move(last)), wasLarge] {
            *doomed = {};
            if (wasLarge) {
                returnFreeMemory();
            }
        });
    });
    emit loaded();
}

} // namespace tw
