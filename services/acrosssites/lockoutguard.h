#pragma once

#include "services/acrosssites/knownsite.h"
#include "services/core/error.h"
#include "services/core/text.h"

#include <QSet>

namespace tw {

/// Repeated bad sign-ins lock an account. For work on many sites in turn, this says which not to try any more.
class LockoutGuard {
public:
    /// A site is tried only once. One refusal may be about the site alone; after two, an account that has worked
    /// nowhere is given up.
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

    static QString whyGivenUp() { return Tr::tr("It is left out, since its sign-in has been refused."); }

private:
    /// The account of each site, by its cache.
    QHash<QString, QString> m_refused;
    QSet<QString> m_worked;
};

} // namespace tw
