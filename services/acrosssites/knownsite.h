#pragma once

#include "services/profiles/profiles.h"

#include <QFileInfo>

namespace tw {

/// A site that need not be open, and where its cache is. That may not exist yet.
struct KnownSite {
    Profile profile;
    QString cachePath;

    bool operator==(const KnownSite& other) const {
        return QFileInfo(cachePath).absoluteFilePath() == QFileInfo(other.cachePath).absoluteFilePath();
    }
};

/// One for each site that has a profile. Of two profiles with one cache, the first counts.
QList<KnownSite> savedSites(const Profiles& profiles);

/// Opens its cache, for the calling thread. Null if it has none.
std::unique_ptr<Database> openCacheOf(const KnownSite& site);
/// Calls `read` with each site's cache, of which only one is open at a time. Returns a sentence about the sites that
/// have none, or for which `read` threw.
QString readEachSite(const QList<KnownSite>& sites, const std::function<void(const KnownSite&, Database&)>& read);

} // namespace tw
