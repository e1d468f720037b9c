#include "services/core/text.h"
#include "services/sync/fetchers.h"
#include "services/tableau/cloudmanager.h"

namespace tw {
namespace {

/// How far a first or full sync looks back, and how far any does at most: the shortest and longest that Tableau is
/// said to keep the log.
constexpr int firstDays = 14;
constexpr int mostDays = 365;
constexpr int daysPerCall = 7;
constexpr int overlapSeconds = 3600;

class ActivitySync {
public:
    ActivitySync(FetchContext context, const QString& siteId)
        : m_context(std::move(context)), m_manager(m_context.site->session(), siteId, m_context.stop) {}

    Task<FetchResult> run() {
        co_await m_manager.signIn();
        const QDateTime now = QDateTime::currentDateTimeUtc();
        const QDateTime last = parseTime(m_context.before.watermark);
        QDateTime start =
            last.isValid() ? std::max(last.addSecs(-overlapSeconds), now.addDays(-mostDays)) : now.addDays(-firstDays);
        if (m_context.depth == Depth::Full) {
            start = std::min(start, now.addDays(-firstDays));
        }
        for (QDateTime from = start; from < now; from = from.addDays(daysPerCall)) {
            m_files += co_await m_manager.listFiles(from, std::min(now, from.addDays(daysPerCall)));
        }
        m_files.removeDuplicates();
        if (m_context.depth != Depth::Full) {
            const auto reading = m_context.site->cache().read([name = m_context.stream->name](Database& database) {
                const QStringList paths = database.texts("SELECT parent_id FROM fetched WHERE stream = ?", {name});
                return QSet<QString>(paths.begin(), paths.end());
            });
            const QSet<QString> fetched = co_await reading;
            m_files.removeIf([&fetched](const QString& path) { return fetched.contains(path); });
        }
        auto all = forEachIndex(m_files.size(), m_context.site->connection().parallel,
                                [this](qsizetype index) { return fetch(m_files[index]); });
        co_await all;
        if (m_unreadable > 0) {
            co_return FetchResult{
                StreamState::Partial,
                Tr::tr("%Ln line(s) of the activity log could not be read; the next sync tries again.", nullptr,
                       int(m_unreadable)),
                isoTime(start.addSecs(overlapSeconds))};
        }
        co_return FetchResult{.watermark = isoTime(now)};
    }

private:
    Task<> fetch(QString path) {
        const CloudManager::Events events = co_await m_manager.readFile(path);
        m_unreadable += events.unreadableLines;
        const auto stored = m_context.site->cache().write([events, path, name = m_context.stream->name](Store& store) {
            for (const Record& record : events.records) {
                store.put(record);
            }
            if (events.unreadableLines == 0) {
                store.database().run("REPLACE INTO fetched VALUES (?, ?, NULL, ?)", {name, path, isoNow()});
            }
        });
        co_await stored;
        m_context.progress(++m_done, m_files.size());
    }

    FetchContext m_context;
    CloudManager m_manager;
    QStringList m_files;
    qsizetype m_done = 0;
    int m_unreadable = 0;
};

} // namespace

Task<FetchResult> fetchActivity(FetchContext context) {
    if (context.site->connection().cloudManager.isEmpty()) {
        co_return FetchResult{
            StreamState::Unavailable,
            Tr::tr("Activity events come from Tableau Cloud Manager. Add a Cloud Manager token in the connection's "
                   "settings. On the command line, you can set TABWARDEN_CLOUD_MANAGER_TOKEN instead.")};
    }
    const SignIn signIn = co_await context.site->open(context.stop);
    ActivitySync sync(std::move(context), signIn.siteId);
    co_return co_await sync.run();
}

} // namespace tw
