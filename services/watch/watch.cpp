#include "services/watch/watch.h"

#include "services/jobs/follow.h"
#include "services/jobs/insight.h"
#include "services/sync/sync.h"
#include "services/today/review.h"
#include "services/watch/callbacks.h"

namespace tw {
namespace {

using namespace std::chrono_literals;

/// A quick sync misses the changes that Tableau does not timestamp.
constexpr Milliseconds fullRoundInterval = 1h;
/// Callbacks that come closer together than this are followed up together.
constexpr Milliseconds callbackPause = 5s;
const QString watchReader = "watch";

bool endsWatching(const Error& error) {
    static const QList<Fault> faults{Fault::Cancelled, Fault::BadInput, Fault::SignInRefused,
                                     Fault::WrongSite, Fault::Keychain, Fault::Storage};
    return faults.contains(error.fault());
}

Task<QStringList> lookAround(Site* site, WatchOptions options, SyncOptions sync, std::stop_token stop) {
    co_await followUpCallbacks(site, stop);
    QStringList problems;

    const QList<StreamStatus> statuses = co_await syncAndReview(site, sync, options.policy, stop);
    for (const StreamStatus& status : statuses) {
        if (status.isIncomplete()) {
            problems << QString("%1: %2. %3").arg(status.stream->name, stateName(status.state), status.detail);
        }
    }
    const QStringList jobs = co_await site->ask(openJobs);
    for (const QString& job : jobs) {
        co_await pollJob(site, job, stop);
    }
    co_return problems;
}

} // namespace

QFuture<void> startWatching(Site* site, const QStringList& channels, const QString& reader) {
    return site->cache().write([channels, reader](Store& store) {
        watchedSince(store);
        fillOutbox(store, channels);
        store.database().run("INSERT OR IGNORE INTO marks SELECT ?, coalesce(max(n), 0) FROM events",
                             {"events for " + reader});
    });
}

Task<News> deliverEvents(Site* site, Channels channels, QString reader, EventPolicy telling, std::stop_token stop) {
    const auto since = site->cache().write(watchedSince);
    const QString start = co_await since;
    const std::optional<Error> unread = co_await attempt(fetchFailureNotes(site, start, stop));
    const bool mayBeReadSoon = unread && unread->fault() != Fault::Refused && unread->fault() != Fault::MissingScope;
    const auto collected = site->cache().write([names = channels.keys(), reader, mayBeReadSoon, telling](Store& store) {
        collectEvents(store, mayBeReadSoon);
        collectConcerns(store, telling.policy, telling.tellsAllFindings);
        fillOutbox(store, names);
        return takeNewEvents(store, reader);
    });
    News news;
    news.events = co_await collected;
    news.problems = co_await deliverOutbox(site, channels, stop);
    if (mayBeReadSoon) {
        news.problems << Tr::tr("The details of a failed job could not be read. It will be reported with its item once "
                                "they can be, or without the item after an hour. %1")
                             .arg(unread->message());
    }
    co_return news;
}

Task<bool> watchSite(Site* site, WatchOptions options, std::stop_token stop) {
    co_await startWatching(site, options.channels.keys(), watchReader);
    QDeadlineTimer nextRound(0);
    QDeadlineTimer nextFullRound(0);
    for (;;) {
        SyncOptions sync{.depth = Depth::Quick, .onNotice = options.onProblem};
        if (!nextRound.hasExpired()) {
            sync.only = streams({Kind::Job});
        } else if (nextRound.setRemainingTime(options.interval); nextFullRound.hasExpired()) {
            nextFullRound.setRemainingTime(fullRoundInterval);
            sync.depth = Depth::Normal;
        }
        const auto [problems, error] = co_await attempt(lookAround(site, options, sync, stop));
        if (error && endsWatching(*error)) {
            throw Error(*error);
        }
        const EventPolicy telling{options.policy.value_or(Policy()), options.policy.has_value()};
        const News news = co_await deliverEvents(site, options.channels, watchReader, telling, stop);
        const QStringList all = (error ? QStringList{error->message()} : problems) + news.problems;
        std::ranges::for_each(news.events, options.onEvent);
        std::ranges::for_each(all, options.onProblem);
        if (options.once) {
            co_return all.isEmpty();
        }
        const QDeadlineTimer rest(error ? std::min<Milliseconds>(options.interval, 1min) : callbackPause);
        while (!nextRound.hasExpired()) {
            const bool wasCalled = co_await site->ask(hasOpenCallbacks);
            if (wasCalled && rest.hasExpired()) {
                break;
            }
            co_await sleepFor(200ms, stop);
        }
    }
}

} // namespace tw
