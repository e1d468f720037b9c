#include "services/acrosssites/sitesearch.h"

#include "services/cache/query.h"
#include "services/core/log.h"
#include "services/core/memory.h"
#include "services/core/text.h"

#include <QPromise>

namespace tw {

SiteSearch::SiteSearch(std::function<QList<KnownSite>()> findSites) : m_findSites(std::move(findSites)) {
    m_thread.setMaxThreadCount(1);
    m_thread.setExpiryTimeout(-1);
    m_thread.start([this] { openCaches(); });
}

SiteSearch::~SiteSearch() {
    m_round = -1;
    m_thread.start([this] {
        m_caches.clear();
        returnFreeMemory();
    });
    m_thread.waitForDone();
}

void SiteSearch::openCaches() {
    QList<KnownSite> sites;
    for (qsizetype next = -1; next < sites.size() && m_round >= 0; ++next) {
        try {
            if (next < 0) {
                sites = m_findSites();
            } else if (std::unique_ptr<Database> database = openCacheOf(sites[next])) {
                database->run("PRAGMA mirror.cache_size = -500");
                m_caches.push_back({sites[next], std::move(database)});
            }
        } catch (const Error& error) {
            // The overview of all sites reports this problem to the user.
            qCDebug(logCache).noquote() << "A site cannot be searched:" << codesOf(error);
        }
    }
}

QFuture<QList<SiteSearch::Hit>> SiteSearch::find(const QString& text, qsizetype most) {
    const auto promise = std::make_shared<QPromise<QList<Hit>>>();
    promise->start();
    m_thread.start([this, promise, text, most, round = ++m_round] {
        try {
            promise->addResult(search(text, most, round));
        } catch (...) {
            promise->setException(std::current_exception());
        }
        promise->finish();
    });
    return promise->future();
}

QList<SiteSearch::Hit> SiteSearch::search(const QString& text, qsizetype most, int round) {
    const Query query{
        .streams = streams({Kind::Project, Kind::Workbook, Kind::Datasource, Kind::Flow, Kind::User, Kind::Group}),
        .search = text,
        .limit = std::max<qsizetype>(2, most / std::max<qsizetype>(1, qsizetype(m_caches.size()))),
        .topHitsOnly = true};
    const QStringList columns{field::id, field::name, field::projectPath, field::fullName};
    QList<Hit> hits;
    for (const auto& [site, database] : m_caches) {
        if (round != m_round) {
            return {};
        }
        for (const Record& item : recordsAt(*database, selectKeys(*database, query), columns)) {
            hits.append({site, item});
        }
    }
    std::ranges::stable_partition(
        hits, [start = folded(text)](const Hit& hit) { return folded(hit.item.name()).startsWith(start); });
    return hits.mid(0, most);
}

} // namespace tw
