#pragma once

#include "services/acrosssites/knownsite.h"
#include "services/core/error.h"
#include "services/core/text.h"

#include <QSet>

namespace tw {

/// Repeated failed sign-ins lock an account. When working through many sites, this says which ones to stop trying.
class LockoutGuard {
public:
    /// A site that refused a sign-in is not tried again. One refusal may concern only that site, but after two
    /// refusals, an account that has worked nowhere is not tried on any site.
    bool isGivenUp(const KnownSite& site) const {
        const QString account = site.profile.accountId();
        return m_refused.contains(site.cachePath) ||
               (!m_worked.contains(account) && m_refused.values().count(account) >= 2);
    }

    void note(const KnownSite& site, const std::optional<Error>& error) {
        if (error && error->fault() == Fault::SignInRefused) {
            m_refused[site.cachePath] = site.profile.accountId();
        } else if (!error) {
            m_worked << site.profile.accountId();
        }
    }

    static QString whyGivenUp() { return Tr::tr("This site was skipped, because its sign-in has been refused."); }

private:
    /// The account of each site that refused a sign-in, by the site's cache path.
    QHash<QString, QString> m_refused;
    QSet<QString> m_worked;
};

} // namespace tw
