#pragma once

#include "services/cache/status.h"

namespace tw {

/// A cache that some site has been stored in.
struct SiteFiles {
    QString cachePath;
    /// The latest comes last. None if the record cannot be read.
    QList<SiteIdentity> identities;
    qint64 plans = 0;
    QString lastPlanAt;

    QString siteId() const { return identities.isEmpty() ? QString() : identities.last().id; }
    bool wasReachedAt(const SiteIdentity& address) const;
};

/// Those with the latest plans come first.
QList<SiteFiles> findSiteFiles(const QString& folder);

} // namespace tw
