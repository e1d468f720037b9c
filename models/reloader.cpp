#include "models/reloader.h"

#include "services/core/memory.h"

#include <QEvent>
#include <QtConcurrentRun>

namespace tw {

Reloader::Reloader(Site& site, std::function<Read()> prepare) : m_site(site), m_prepare(std::move(prepare)) {
    m_pause.setSingleShot(true);

    connect(&m_pause, &QTimer::timeout, this, &Reloader::start);
    connect(&site.cache(), &Cache::changed, this, [this](const QStringList& names) {
        if (m_streams.isEmpty() || std::ranges::find_first_of(names, m_streams) != names.end()) {
            m_wanted = true;
            // What the person has just done shows at once, however slow the read.
            if (names.contains(streamName(Kind::Step)) && m_pause.remainingTime() > shortestPause) {
                m_pause.start(shortestPause);
            }
            start();
        }
    });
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
            return awaited(cache->read(read, stop));
        },
        [this, generation](const Apply& apply) { finish(generation, apply); },
        [this, generation](const Error& error) {
            finish(generation, [this, error] { emit failed(error.message()); });
        });
}

void Reloader::finish(int generation, const Apply& apply) {
    m_reading = false;
    if (generation != m_generation) {
        start();
        return;
    }
    // A slow read gets a long pause, so that it cannot keep a core busy during a sync.
    m_pause.start(std::clamp(int(3 * m_clock.elapsed()), shortestPause, longestPause));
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
