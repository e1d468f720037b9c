#include "models/newsdriver.h"

#include "services/jobs/follow.h"

namespace tw {
namespace {

const QString windowReader = "window";

Task<News> gatherNews(Site* site, NewsDriver::ChannelSource source, EventPolicy telling, std::stop_token stop) {
    // Without a keychain there are no channels. The error is ignored because the window has already reported it.
    const auto [channels, error] = co_await attempt(source(stop));
    co_await startWatching(site, channels.keys(), windowReader);
    co_return co_await deliverEvents(site, channels, windowReader, telling, stop);
}

} // namespace

NewsDriver::NewsDriver(Site& site, SyncDriver& sync, const PolicyFile& policy, ChannelSource channels, QObject* parent)
    : QObject(parent), m_site(site), m_policy(policy), m_channels(std::move(channels)) {
    connect(&sync, &SyncDriver::finished, this, [this] {
        m_signedIn = true;
        followOpenJobs();
        spread();
    });
    connect(&site.cache(), &Cache::changed, this, [this](const QSet<QString>& tables) {
        const auto hasChanged = [&tables](Kind kind) {
            return tables.isEmpty() || tables.contains(stream(kind).tableName());
        };
        if (hasChanged(Kind::StartedJob) && (m_signedIn || hasChanged(Kind::Step))) {
            followOpenJobs();
        }
    });
}

void NewsDriver::spread() {
    m_site.launcher().start(
        this,
        [site = &m_site, source = m_channels, telling = EventPolicy{m_policy.current().value_or(Policy())}](
            const std::stop_token& stop) { return gatherNews(site, source, telling, stop); },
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
    const auto read = [](Database& database) {
        return selectRecords(database,
                             queryOf(Kind::StartedJob, {{{field::id}, Filter::Test::OneOf, openJobs(database)}}));
    };
    m_site.launcher().start(
        this, [cache = &m_site.cache(), read](const std::stop_token& stop) { return awaited(cache->read(read, stop)); },
        [this](const QList<Record>& jobs) {
            for (const Record& started : jobs) {
                if (!m_followed.contains(started.id()) && !m_ended.contains(started.id())) {
                    follow(started);
                }
            }
        },
        [this](const Error& error) { emit problem(error.message()); });
}

void NewsDriver::follow(const Record& started) {
    const QString id = started.id();
    m_followed << id;
    m_site.launcher().start(
        this, [site = &m_site, id](const std::stop_token& stop) { return followJob(site, id, usualJobTimeout, stop); },
        [this, id, name = started.name()](const JobState& job) {
            m_followed.remove(id);
            m_ended << id;
            emit jobEnded(name, job, int(m_followed.size()));
            spread();
        },
        [this, id](const Error&) { m_followed.remove(id); });
}

} // namespace tw
