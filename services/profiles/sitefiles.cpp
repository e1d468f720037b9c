#include "services/profiles/sitefiles.h"

#include "services/cache/schema.h"
#include "services/core/error.h"
#include "services/core/log.h"

#include <QDir>

namespace tw {

bool SiteFiles::wasReachedAt(const SiteIdentity& address) const {
    return std::ranges::any_of(identities, [&address](const SiteIdentity& each) { return each.hasAddressOf(address); });
}

QList<SiteFiles> findSiteFiles(const QString& folder) {
    QList<SiteFiles> found;
    for (const QFileInfo& record : QDir(folder).entryInfoList({recordPathOf("*.db")}, QDir::Files, QDir::Name)) {
        SiteFiles files{folder + '/' + record.completeBaseName()};
        try {
            Database database(record.filePath());
            files.identities = siteIdentities(database);
            files.plans = database.value("SELECT count(*) FROM plans").toLongLong();
            files.lastPlanAt = database.value("SELECT max(started_at) FROM plans").toString();
            if (files.identities.isEmpty()) {
                continue;
            }
        } catch (const Error& error) {
            qCDebug(logCache).noquote() << "A record cannot be read:" << codesOf(error);
        }
        found << files;
    }
    std::ranges::stable_sort(found, std::greater(), &SiteFiles::lastPlanAt);
    return found;
}

} // namespace tw
