#pragma once

#include "services/profiles/profiles.h"

#include <QFileInfo>

namespace tw {

/// A site, which need not be open, and the path of its cache, which may not exist yet.
struct KnownSite {
    Profile profile;
    QString cachePath;

    bool operator==(const KnownSite& other) const {
        return QFileInfo(cachePath).absoluteFilePath() == QFileInfo(other.cachePath).absoluteFilePath();
    }
};

/// One entry for each site that has a profile. If two profiles share a cache, the first is used.
QList<KnownSite> savedSites(const Profiles& profiles);

/// Opens the site's cache for the calling thread. Null if the site has no cache.
std::unique_ptr<Database> openCacheOf(const KnownSite& site);
/// Calls `read` with each site's cache, keeping only one open at a time. Returns sentences about the sites that have no
/// cache, or for which `read` threw.
QString readEachSite(const QList<KnownSite>& sites, const std::function<void(const KnownSite&, Database&)>& read);

} // namespace tw
