#pragma once

#include "services/acrosssites/knownsite.h"
#include "services/domain/record.h"

#include <QFuture>
#include <QThreadPool>

namespace tw {

/// Searches the caches of many sites as someone types. They are open only while this lasts.
class SiteSearch {
public:
    struct Hit {
        KnownSite site;
        /// With its id and name, and what says where it is.
        Record item;
    };

    /// `findSites` runs on the search's own thread.
    explicit SiteSearch(std::function<QList<KnownSite>()> findSites);
    ~SiteSearch();
    Q_DISABLE_COPY_MOVE(SiteSearch)

    /// The best few of each site; those whose name starts with the text come first. A later call ends an earlier one.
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
    /// One thread, to which the connections belong.
    QThreadPool m_thread;
};

} // namespace tw
