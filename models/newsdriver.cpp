#include "models/newsdriver.h"

#include "services/jobs/follow.h"

namespace tw {
namespace {

const QString windowReader = "window";

Task<News> gatherNews(Site* site, NewsDriver::ChannelSource source, std::stop_token stop) {
    // Without a keychain there are no channels, which the window has said already.
    const auto [channels, error] = co_await attempt(source(stop));
    co_await startWatching(site, channels.keys(), windowReader);
    co_return co_await deliverEvents(site, channels, windowReader, stop);
}

} // namespace

NewsDriver::NewsDriver(Site& site, SyncDriver& sync, ChannelSource channels, QObject* parent)
    : QObject(parent), m_site(site), m_channels(std::move(channels)) {
    connect(&sync, &SyncDriver::finished, this, [this] {
        m_signedIn = true;
        followOpenJobs();
        spread();
    });
    connect(&site.cache(), &Cache::changed, this, [this](const QStringList& names) {
        if (names.contains("started_jobs") && (m_signedIn || names.contains("journal"))) {
            followOpenJobs();
        }
    });
}

void NewsDriver::spread() {
    m_site.launcher().start(
        this,
        [site = &m_site, source = m_channels](const std::stop_token& stop) { return gatherNews(site, source, stop); },
        [this](const News& news) {
            if (!news.events.isEmpty()) {
                emit happened(news.events);
            }
            if (!news.problems.isEmpty()) {
                emit problem(news.problems.join(' '));
            }
        },
        [this](const Error& error) { emit problem(error.message()); });
}

void NewsDriver::followOpenJobs() {
    for (const QString& id : openJobs(m_site.database())) {
        if (m_followed.contains(id)) {
            continue;
        }
        m_followed << id;
        const Record started = findRecord(m_site.database(), {Kind::StartedJob, id});
        m_site.launcher().start(
            this,
            [site = &m_site, id](const std::stop_token& stop) { return followJob(site, id, usualJobTimeout, stop); },
            [this, id, name = started.name()](const JobState& job) {
                m_followed.remove(id);
                emit jobEnded(name, job);
                spread();
            },
            [this, id](const Error&) { m_followed.remove(id); });
    }
}

} // namespace tw
