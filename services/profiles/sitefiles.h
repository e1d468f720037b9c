#pragma once

#include "services/cache/status.h"

namespace tw {

/// An existing cache, and the site that it holds.
struct SiteFiles {
    QString cachePath;
    /// The addresses at which the site was reached, the latest last. Empty if the record file cannot be read.
    QList<SiteIdentity> identities;
    qint64 plans = 0;
    QString lastPlanAt;

    QString siteId() const { return identities.isEmpty() ? QString() : identities.last().id; }
    bool wasReachedAt(const SiteIdentity& address) const;
};

/// The caches in the folder, those with the most recent plans first.
QList<SiteFiles> findSiteFiles(const QString& folder);

} // namespace tw
