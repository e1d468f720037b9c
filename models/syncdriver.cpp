#include "models/syncdriver.h"

#include "services/core/text.h"
#include "services/today/review.h"

#include <QFileInfo>

namespace tw {
namespace {

QString problemWith(const QList<StreamStatus>& statuses) {
    QStringList names;
    QString detail;
    for (const StreamStatus& status : statuses) {
        if (status.isIncomplete() && status.stream->fetcher != Fetcher::Alias) {
            names << status.stream->plural.toLower();
            detail = detail.isEmpty() ? status.detail : detail;
        }
    }
    return names.isEmpty() ? QString() : Tr::tr("Not fully synced: %1. %2").arg(names.join(", "), detail);
}

Task<QList<StreamStatus>> syncAfter(Milliseconds wait, Site* site, SyncOptions options, std::optional<Policy> policy,
                                    std::stop_token stop) {
    if (wait > Milliseconds(0)) {
        co_await sleepFor(wait, stop);
    }
    co_return co_await syncAndReview(site, options, policy, stop);
}

} // namespace

SyncDriver::SyncDriver(Site& site, const PolicyFile& policy)
    : m_site(site), m_policy(policy), m_headStart(QFileInfo(site.cache().path()).size() >> 20),
      m_ageReloader(site, [this]() -> Reloader::Read {
          return [this](Database& database) -> Reloader::Apply {
              return [this, at = coverageOf(database, streams({Kind::Project, Kind::Workbook})).syncedAt] {
                  m_syncedAt = at;
              };
          };
      }) {
    connect(&m_ageReloader, &Reloader::loaded, this, &SyncDriver::changed);
    m_ageReloader.restart();
    m_next.setSingleShot(true);
    connect(&m_next, &QTimer::timeout, this, [this] { start(Depth::Quick); });
    connect(&site.session().transport(), &Transport::throttled, this, [this](const QDateTime& until) {
        m_throttledUntil = until;
        emit changed();
    });
    auto* clock = new QTimer(this);
    connect(clock, &QTimer::timeout, this, &SyncDriver::changed);
    clock->start(1000);
}

void SyncDriver::start(Depth depth) {
    if (std::exchange(m_running, true)) {
        return;
    }
    m_progress = {};
    const QPointer<SyncDriver> self(this);
    SyncOptions options{.depth = depth, .only = std::exchange(m_wanted, {})};
    options.onProgress = [self](const SyncProgress& progress) {
        if (self) {
            self->m_progress = progress;
            emit self->changed();
        }
    };
    options.onNotice = [self](const QString& text) {
        if (self) {
            emit self->notice(text);
        }
    };
    m_stop = m_site.launcher().start(
        this,
        [wait = Milliseconds(m_headStart.remainingTime()), site = &m_site, options, policy = m_policy.current()](
            const std::stop_token& stop) { return syncAfter(wait, site, options, policy, stop); },
        [this](const QList<StreamStatus>& statuses) {
            end(true);
            emit finished(problemWith(statuses));
        },
        [this, depth](const Error& error) {
            const Fault fault = error.fault();
            if (fault == Fault::Cancelled) {
                m_wanted.clear();
            }
            end(fault == Fault::Cancelled || fault == Fault::Unreachable || fault == Fault::Busy ||
                error.isTransient());
            // Report that another process is syncing only if the user asked for this sync.
            if (fault != Fault::Busy || depth != Depth::Quick) {
                emit failed(error);
            }
        });
    emit changed();
}

void SyncDriver::startOnly(const Stream& stream) {
    m_wanted << &stream;
    start(Depth::Normal);
}

QString SyncDriver::activity() const {
    const qint64 wait = m_throttledUntil.isValid() ? QDateTime::currentDateTimeUtc().msecsTo(m_throttledUntil) : 0;
    if (wait > 0) {
        const qint64 seconds = (wait + 999) / 1000;
        return tr("Tableau is limiting requests. Continuing in %1:%2")
            .arg(seconds / 60)
            .arg(seconds % 60, 2, 10, QChar('0'));
    }
    return m_running ? m_progress.describe() : QString();
}

QString SyncDriver::age() const {
    if (!m_syncedAt) {
        return tr("Sync");
    }
    return m_syncedAt->isEmpty() ? tr("Not synced yet") : tr("Synced %1").arg(relativeTime(parseTime(*m_syncedAt)));
}

void SyncDriver::setInterval(std::chrono::minutes interval) {
    if (std::exchange(m_interval, interval) != interval && !m_running) {
        scheduleNext();
    }
}

std::optional<Milliseconds> SyncDriver::timeToNext() const {
    return m_next.isActive() ? std::optional(m_next.remainingTimeAsDuration()) : std::nullopt;
}

void SyncDriver::end(bool goOn) {
    m_running = false;
    m_goesOn = goOn;
    scheduleNext();
    m_ageReloader.restart();
    emit changed();
}

void SyncDriver::scheduleNext() {
    m_next.stop();
    if (m_goesOn && !m_wanted.isEmpty()) {
        m_next.start(0);
    } else if (m_goesOn && m_interval.count() > 0) {
        m_next.start(m_interval);
    }
}

} // namespace tw
