#include "services/acrosssites/knownsite.h"

#include "services/cache/schema.h"
#include "services/core/text.h"

#include <QFile>

namespace tw {

QList<KnownSite> savedSites(const Profiles& profiles) {
    QList<KnownSite> sites;
    for (const Profile& profile : profiles.all()) {
        if (const KnownSite site{profile, profiles.cachePath(profile)}; !sites.contains(site)) {
            sites << site;
        }
    }
    return sites;
}

std::unique_ptr<Database> openCacheOf(const KnownSite& site) {
    if (!QFile::exists(site.cachePath)) {
        return nullptr;
    }
    prepareFiles(site.cachePath, {});
    return openFiles(site.cachePath);
}

QString readEachSite(const QList<KnownSite>& sites, const std::function<void(const KnownSite&, Database&)>& read) {
    QStringList unsynced;
    QStringList problems;
    for (const KnownSite& site : sites) {
        try {
            if (const std::unique_ptr<Database> database = openCacheOf(site)) {
                read(site, *database);
            } else {
                unsynced << site.profile.name;
            }
        } catch (const Error& error) {
            problems << Tr::tr("%1: %2").arg(site.profile.name, error.message());
        }
    }
    problems.prepend(unsynced.isEmpty() ? QString() : Tr::tr("Not synced yet: %1.").arg(someOf(unsynced, 10)));
    return joinSentences(problems.mid(0, 6));
}

} // namespace tw
