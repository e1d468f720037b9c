#include "services/sync/sync.h"

#include "services/cache/totals.h"
#include "services/cache/viewcounts.h"
#include "services/core/log.h"
#include "services/core/memory.h"
#include "services/core/processlock.h"
#include "services/core/text.h"
#include "services/lineage/filelineage.h"
#include "services/retiring/retirement.h"
#include "services/sync/fetchers.h"
#include "services/tableau/sitecalls.h"

namespace tw {
namespace {

/// In rows or requests. What such a stream has freed would otherwise lie idle while the others take more.
constexpr qint64 largeStream = 10'000;

/// The streams to sync first. Besides `needs`: Admin Insights is found by its project, and that project by its owner;
/// and lineage and files need Pulse metrics before they can say that nothing reads a data source.
Kinds prerequisitesOf(const Stream& stream) {
    if (stream.fetcher == Fetcher::Lineage || stream.fetcher == Fetcher::Files) {
        return stream.needs + Kinds{Kind::PulseMetric};
    }
    const bool readsAdminInsights = stream.fetcher == Fetcher::Usage || stream.fetcher == Fetcher::Visits;
    return readsAdminInsights ? stream.needs + Kinds{Kind::Project, Kind::User} : stream.needs;
}

QList<const Stream*> chooseStreams(Database& database, QList<const Stream*> wanted, const QList<const Stream*>& skipped,
                                   const Connection& connection) {
    if (wanted.isEmpty()) {
        wanted = syncedStreams();
        wanted.removeIf(
            [&connection](const Stream* each) { return each->onDemand || (each->isOptIn && !connection.readsFiles); });
        if (connection.cloudManager.isEmpty()) {
            wanted.removeAll(&stream(Kind::ActivityEvent));
        }
    }
    for (qsizetype index = 0; index < wanted.size(); ++index) {
        const Stream* each = wanted[index];
        for (const Stream* need : streams(prerequisitesOf(*each))) {
            if (!wanted.contains(need) &&
                (each->fetcher == Fetcher::Alias || statusOf(database, *need).state == StreamState::Never)) {
                wanted << need;
            }
        }
    }
    QList<const Stream*> chosen = syncedStreams();
    chosen.removeIf([&](const Stream* each) { return !wanted.contains(each) || skipped.contains(each); });
    return chosen;
}

/// Whether a quick sync leaves the stream as it is.
bool canWait(const StreamStatus& status) {
    // These have no newer rows to ask for. Lineage that could not be completed would be crawled whole again.
    const Fetcher fetcher = status.stream->fetcher;
    return ((fetcher == Fetcher::Usage || fetcher == Fetcher::Visits || fetcher == Fetcher::Whole) &&
            !status.isIncomplete()) ||
           (fetcher == Fetcher::Lineage && status.state == StreamState::Partial && status.hasBaseline);
}

/// Tableau can neither count nor filter the refresh tasks, so reading them takes most of a quick sync of a large site.
/// There they are read once an hour, and as soon as a job has failed.
bool tasksCanWait(Database& database, const StreamStatus& tasks) {
    constexpr qint64 manyTasks = 5000;
    const QDateTime readAt = parseTime(tasks.syncedAt);
    const StreamStatus jobs = statusOf(database, stream(Kind::Job));
    if (tasks.isIncomplete() || jobs.isIncomplete() || readAt.addSecs(3600) < QDateTime::currentDateTimeUtc() ||
        rowCount(database, *tasks.stream) < manyTasks) {
        return false;
    }
    // Tableau may count a failure on its task a little after the job has ended.
    return database
        .value("SELECT 1 FROM jobs_rows WHERE status = 'Failed' AND ended_at >= ?",
               {jobs.onTableausClock(readAt.addSecs(-60))})
        .isNull();
}

QString revisionAround(Database& database, const Stream* stream) {
    return revisionOf(database, streams(stream->needs) << stream);
}

void afterSync(Store& store) {
    beginAccessHistory(store.database());
    keepMonthlyTotals(store.database());
    updateFileLineage(store);
    // A tag that comes back before the next sync must not make a workbook due again.
    settleRetirements(store);
}

class Run {
public:
    Run(Site* site, SyncOptions options, const QList<const Stream*>& chosen)
        : m_site(site), m_options(std::move(options)) {
        for (const Stream* each : chosen) {
            m_streams.push_back({.stream = each});
        }
    }

    Task<QList<StreamStatus>> run(SignIn signIn, std::stop_token stop) {
        m_version = signIn.server.apiVersion;
        const auto forward = [this] { m_stop.request_stop(); };
        const std::stop_callback onStop(stop, forward);
        if (m_options.depth == Depth::Quick && m_options.only.isEmpty()) {
            // Few streams will change, so their rows are counted while Tableau is asked. The counts are kept.
            std::ignore = m_site->cache().read(allStatuses, m_stop.get_token());
        }
        Task<std::optional<Error>> settings = attempt(syncSettings());
        auto all = forEachIndex(qsizetype(m_streams.size()), int(m_streams.size()),
                                [this](qsizetype index) { return runStream(&m_streams[index]); });
        const std::optional<Error> error = co_await attempt(std::move(all));
        // The settings are no stream: without them the rest is still complete.
        co_await settings;
        if (error) {
            throw Error(*error);
        }
        const Stream* views = &stream(Kind::View);
        const bool hasAllCounts =
            std::ranges::count(m_streams, views, &Running::stream) > 0 && depthFor(views) != Depth::Quick;
        const auto concluded = m_site->cache().write([hasAllCounts, isForAPlan = m_options.isForAPlan](Store& store) {
            if (hasAllCounts) {
                keepViewCounts(store.database());
            }
            isForAPlan ? updateFileLineage(store) : afterSync(store);
            // The pages that the writer holds lie scattered, and would keep the memory between them from being
            // returned.
            store.database().run("PRAGMA shrink_memory");
        });
        co_await concluded;
        const auto counted = m_site->cache().read([this](Database& database) {
            QList<StreamStatus> statuses;
            for (const Running& each : m_streams) {
                statuses.emplace_back(statusOf(database, *each.stream)).rows = rowCount(database, *each.stream);
            }
            returnFreeMemory();
            return statuses;
        });
        co_return co_await counted;
    }

private:
    struct Running {
        const Stream* stream;
        Latch ended;
        qint64 done = 0;
        qint64 total = 0;
        bool finished = false;
    };

    Depth depthFor(const Stream* stream) const {
        if (m_options.quickly.contains(stream)) {
            return Depth::Quick;
        }
        return m_options.fully.contains(stream) ? Depth::Full : m_options.depth;
    }

    Task<> syncSettings() {
        if (m_options.depth != Depth::Quick && m_options.only.isEmpty()) {
            const SiteSettings settings = co_await readSiteSettings(&m_site->session(), m_stop.get_token());
            const auto saved =
                m_site->cache().write([settings](Store& store) { saveSiteSettings(store.database(), settings); });
            co_await saved;
        }
    }

    Task<> runStream(Running* running) {
        const std::optional<Error> error = co_await attempt(fetchAndRecord(running));
        running->finished = true;
        running->ended.open();
        reportProgress();
        if (error) {
            // What stops one stream this way stops them all. It is thrown before their cancellations are.
            m_stop.request_stop();
            throw Error(*error);
        }
    }

    Task<> fetchAndRecord(Running* running) {
        const Stream& stream = *running->stream;
        const Kinds prerequisites = prerequisitesOf(stream);
        const Depth depth = depthFor(&stream);
        const bool followsJobs = stream.kind == Kind::ExtractRefreshTask && depth == Depth::Quick &&
                                 m_options.only.isEmpty() && m_options.skip.isEmpty();
        for (const Running& other : m_streams) {
            // The view counts tell our own exports from somebody's visit.
            const bool countsVisits = stream.fetcher == Fetcher::Usage && other.stream->kind == Kind::View;
            if (((prerequisites.contains(other.stream->kind) || countsVisits ||
                  (followsJobs && other.stream->kind == Kind::Job)) &&
                 other.stream->fetcher != Fetcher::Alias) ||
                (stream.runsLast && !other.stream->runsLast && other.stream->fetcher != Fetcher::Lineage)) {
                co_await other.ended.opened();
            }
        }
        throwIfStopped(m_stop.get_token());
        StreamStatus status = co_await m_site->ask(statusOf, std::cref(stream));
        bool waits = depth == Depth::Quick && canWait(status);
        if (followsJobs) {
            waits = co_await m_site->ask(tasksCanWait, status);
        }
        if (stream.fetcher == Fetcher::Alias || waits) {
            qCDebug(logSync).noquote() << stream.name << "is not asked for in this sync";
            co_return;
        }
        const QString revision = co_await m_site->ask(revisionAround, &stream);
        const FetchContext context{m_site,
                                   &stream,
                                   depth,
                                   status,
                                   m_stop.get_token(),
                                   [this, running](qint64 done, qint64 total) {
                                       running->done = done;
                                       running->total = total;
                                       reportProgress();
                                   },
                                   m_options.lineage,
                                   depth == Depth::Quick && status.settledAt == revision,
                                   m_options.isForAPlan};
        if (status.state == StreamState::Never && stream.fetcher == Fetcher::Files && m_options.onNotice) {
            m_options.onNotice(
                Tr::tr("Tableau may count each file that Tabwarden downloads as use of that item. Tabwarden leaves its "
                       "own downloads out of the usage that it shows, but Tableau's own pages may include them."));
        }
        if (status.state == StreamState::Never) {
            status.state = StreamState::Partial;
            status.detail = Tr::tr("The first sync has not finished.");
            co_await save(status);
        } else if (!context.isSettled && !status.settledAt.isEmpty()) {
            // This sync may make items due, and then be killed.
            status.settledAt.clear();
            co_await save(status);
        }
        const QString startedAt = isoNow();
        qCDebug(logSync).noquote() << stream.name << "starts from" << stateName(status.state) << "at depth"
                                   << int(depth) << (m_options.isForAPlan ? "for a plan" : "");
        const auto [result, error] = co_await attempt(fetch(context));
        if (error && (error->fault() == Fault::Cancelled || error->fault() == Fault::Storage ||
                      error->fault() == Fault::Damaged || error->fault() == Fault::Internal)) {
            throw Error(*error);
        }
        if (error) {
            const qint64 rows = co_await m_site->ask(rowCount, std::cref(stream));
            const bool isAbsent = error->isFeatureOff() && (stream.mayBeAbsent || rows == 0);
            status.state = isAbsent ? StreamState::Unavailable : StreamState::Failed;
            status.detail = error->message();
        } else {
            status.state = result.state;
            status.detail = result.detail;
            status.syncedAt = startedAt;
            status.clockLead = m_site->session().transport().clockLead().count();
            status.watermark = result.watermark;
            status.hasBaseline = status.hasBaseline || result.state != StreamState::Unavailable;
            status.settledAt = result.foundNothingDue ? revision : QString();
        }
        qCDebug(logSync).noquote() << stream.name << stateName(status.state) << running->done << "rows"
                                   << (error ? codesOf(*error) : QString());
        co_await save(status);
        if (running->total > largeStream) {
            std::ignore = QtConcurrent::run(returnFreeMemory);
        }
    }

    Task<FetchResult> fetch(FetchContext context) {
        const Stream& stream = *context.stream;
        if (const ApiVersion needed{3, stream.minorApiVersion}; stream.minorApiVersion > 0 && m_version < needed) {
            co_return FetchResult{StreamState::Unavailable,
                                  Tr::tr("Syncing this data (%1) needs API version %2, but this server has version %3.")
                                      .arg(stream.plural, needed.toString(), m_version.toString())};
        }
        if (stream.serverOnly) {
            if (co_await m_site->session().deployment(context.stop) == Deployment::Cloud) {
                co_return FetchResult{StreamState::Unavailable,
                                      Tr::tr("Tableau Cloud has no shared %1; each task has its own schedule.")
                                          .arg(stream.plural.toLower())};
            }
        }
        switch (stream.fetcher) {
        case Fetcher::Whole:
            co_return co_await fetchWhole(context);
        case Fetcher::PerItem:
            co_return co_await fetchPerItem(context);
        case Fetcher::Rules:
            co_return co_await fetchRules(context);
        case Fetcher::Files:
            co_return co_await fetchFiles(context);
        case Fetcher::Usage:
            co_return co_await fetchUsage(context);
        case Fetcher::Visits:
            co_return co_await fetchVisits(context);
        case Fetcher::Lineage:
            co_return co_await fetchLineage(context);
        case Fetcher::Activity:
            co_return co_await fetchActivity(context);
        default:
            co_return co_await fetchList(context);
        }
    }

    QFuture<void> save(const StreamStatus& status) {
        return m_site->cache().write([status](Store& store) { saveStatus(store.database(), status); });
    }

    void reportProgress() {
        SyncProgress progress;
        for (const Running& each : m_streams) {
            progress.fraction +=
                (each.finished ? 1 : std::min(1.0, double(each.done) / double(std::max<qint64>(1, each.total)))) /
                double(m_streams.size());
            if (!each.finished && each.total - each.done > progress.streamTotal - progress.streamDone) {
                progress.stream = each.stream->plural;
                progress.streamDone = each.done;
                progress.streamTotal = each.total;
            }
        }
        if (m_options.onProgress) {
            m_options.onProgress(progress);
        }
    }

    Site* m_site;
    SyncOptions m_options;
    ApiVersion m_version;
    std::vector<Running> m_streams;
    std::stop_source m_stop;
};

Task<QList<StreamStatus>> syncOnce(Site* site, SyncOptions options, SignIn signIn, std::stop_token stop) {
    const QList<const Stream*> chosen =
        co_await site->ask(chooseStreams, options.only, options.skip, site->connection());
    Run run(site, options, chosen);
    co_return co_await run.run(signIn, stop);
}

} // namespace

QString SyncProgress::describe() const {
    return stream.isEmpty() ? Tr::tr("Syncing…")
                            : Tr::tr("Syncing %1 %L2 / %L3").arg(stream.toLower()).arg(streamDone).arg(streamTotal);
}

Task<QList<StreamStatus>> syncSite(Site* site, SyncOptions options, std::stop_token stop) {
    const ProcessLock lock =
        co_await lockAcrossProcesses(site->cache().path() + ".sync-lock", options.waitForOthers,
                                     Tr::tr("Another Tabwarden window or command is syncing this cache. Its results "
                                            "show here as they arrive; try again when it has finished."),
                                     stop);
    const SignIn signIn = co_await site->open(stop);
    // The whole file is checked beside the sync. One that somebody waits for learns of damage only by running into it.
    const QFuture<bool> isSound = options.depth == Depth::Quick || options.isForAPlan
                                      ? QtConcurrent::run([] { return true; })
                                      : site->cache().checkMirror(stop);
    const auto [statuses, error] = co_await attempt(syncOnce(site, options, signIn, stop));
    if (error && error->fault() != Fault::Damaged) {
        throw Error(*error);
    }
    if (!error) {
        if (co_await isSound) {
            co_return statuses;
        }
    }
    qCDebug(logSync) << "The mirror is damaged, so it is made anew";
    const QString notice = co_await site->cache().repair();
    if (!notice.isEmpty() && options.onNotice) {
        options.onNotice(notice);
    }
    co_return co_await syncOnce(site, options, signIn, stop);
}

FetchResult resultGivenNeeds(Database& database, const Stream* stream) {
    for (const Stream* need : streams(stream->needs)) {
        if (statusOf(database, *need).isIncomplete()) {
            return {StreamState::Partial,
                    Tr::tr("The list of %1 is incomplete, so this data may be incomplete too. Sync again.")
                        .arg(need->plural.toLower())};
        }
    }
    return {};
}

} // namespace tw
