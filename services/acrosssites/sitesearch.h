#pragma once

#include "services/acrosssites/knownsite.h"
#include "services/domain/record.h"

#include <QFuture>
#include <QThreadPool>

namespace tw {

/// Searches the caches of many sites as the user types. The caches stay open only as long as this object exists.
class SiteSearch {
public:
    struct Hit {
        KnownSite site;
        /// Has only the id, the name, the project path and a user's full name.
        Record item;
    };

    /// `findSites` runs on the search's own thread.
    explicit SiteSearch(std::function<QList<KnownSite>()> findSites);
    ~SiteSearch();
    Q_DISABLE_COPY_MOVE(SiteSearch)

    /// Returns the best few hits of each site; names that start with the text come first. A new call cancels the
    /// previous one.
    QFuture<QList<Hit>> find(const QString& text, qsizetype most);

private:
    struct OpenCache {
        KnownSite site;
        std::unique_ptr<Database> database;
    };
    void openCaches();
    QList<Hit> search(const QString& text, qsizetype most, int round);

    std::function<QList<KnownSite>()> m_findSites;
    std::vector<OpenCache> m_caches;
    std::atomic<int> m_round = 0;
    /// A single thread, which owns the database connections.
    QThreadPool m_thread;
};

} // namespace tw
