#include "services/cache/builtinitems.h"
#include "services/cache/owndownloads.h"
#include "services/core/log.h"
#include "services/core/text.h"
#include "services/domain/builtins.h"
#include "services/sync/fetchers.h"
#include "services/tableau/usage.h"

namespace tw {
namespace {

constexpr qsizetype batchSize = 200;

/// A copy of Admin Insights, or one whose refresh has stopped, makes everything look unused since that day.
void requireRecentUse(const UsageReply& reply) {
    constexpr int mostQuietDays = 30;
    QString latest;
    reply.forEach([&latest](const Record& usage) { latest = std::max(latest, usage[field::lastAccessedAt]); });
    if (!latest.isEmpty() && latest < isoTime(QDateTime::currentDateTimeUtc().addDays(-mostQuietDays))) {
        throw Error(
            Fault::Refused,
            Tr::tr("Admin Insights shows no use after %1, so its data source is a copy or is no longer refreshed.")
                .arg(latest.left(10)));
    }
}

class UsageSync {
public:
    explicit UsageSync(FetchContext context) : m_context(std::move(context)), m_cache(m_context.site->cache()) {}

    Task<FetchResult> run() {
        const auto known = m_cache.read([needs = m_context.stream->needs](Database& database) {
            ItemKinds kinds;
            for (const Stream* each : streams(needs)) {
                database.each("SELECT id FROM " + each->table, {},
                              [&](const QString& id) { kinds[id] = kindName(each->kind); });
            }
            return kinds;
        });
        m_kinds = co_await known;
        m_ids = m_kinds.keys();
        m_context.progress(0, m_ids.size());
        FetchResult result = co_await m_context.site->ask(resultGivenNeeds, m_context.stream);
        if (co_await m_context.site->session().deployment(m_context.stop) == Deployment::Cloud) {
            const std::optional<Error> error = co_await attempt(useAdminInsights());
            qCDebug(logSync).noquote() << "Admin Insights"
                                       << (error ? "cannot be used: " + codesOf(*error) : "gives the usage");
            if (!error) {
                co_return result;
            }
            if (error->fault() != Fault::Refused && error->fault() != Fault::MissingScope) {
                throw Error(*error);
            }
            result.detail = (result.detail + ' ' +
                             Tr::tr("Usage has counts but no dates, because Admin Insights could not be read. %1")
                                 .arg(error->message()))
                                .trimmed();
        }
        auto all =
            forEachIndex((m_ids.size() + batchSize - 1) / batchSize, m_context.site->connection().parallel,
                         [this](qsizetype index) { return readStatistics(m_ids.mid(index * batchSize, batchSize)); });
        co_await all;
        co_return result;
    }

private:
    Task<> useAdminInsights() {
        const QString source = co_await m_context.site->ask(adminInsightsSource, siteContentName);
        if (source.isEmpty()) {
            throw Error(Fault::Refused, Tr::tr("The data source Admin Insights/Site Content was not found."));
        }
        UsageReply reply = co_await readAdminInsights(&m_context.site->session(), source, m_kinds, m_context.stop);
        const QFuture<void> checked = QtConcurrent::run([&reply] { requireRecentUse(reply); });
        co_await checked;
        co_await keep(std::move(reply));
    }

    Task<> readStatistics(QStringList ids) {
        ItemKinds kinds;
        for (const QString& id : ids) {
            kinds[id] = m_kinds.value(id);
        }
        UsageReply reply = co_await readUsageStatistics(&m_context.site->session(), kinds, m_context.stop);
        co_await keep(std::move(reply));
        m_context.progress(m_done += ids.size(), m_ids.size());
    }

    /// Takes the reply, so that the writer's thread frees it.
    QFuture<void> keep(UsageReply reply) {
        return m_cache.write([reply = std::move(reply)](Store& store) {
            const QSet<QString> downloaded = downloadedItems(store.database());
            reply.forEach([&](const Record& record) {
                store.put(downloaded.contains(record.id()) ? withoutOwnDownloads(store.database(), record) : record);
            });
        });
    }

    FetchContext m_context;
    Cache& m_cache;
    ItemKinds m_kinds;
    QStringList m_ids;
    qsizetype m_done = 0;
};

} // namespace

Task<FetchResult> fetchUsage(FetchContext context) {
    const auto learned = context.site->cache().write([](Store& store) { learnWhetherExportsCount(store.database()); });
    co_await learned;
    UsageSync sync(std::move(context));
    co_return co_await sync.run();
}

} // namespace tw
