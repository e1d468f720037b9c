#pragma once

#include "services/acrosssites/knownsite.h"
#include "services/audit/policy.h"

// Reports that combine the caches of many sites. `site` is a content URL, and `site_name` is a profile's name. A person
// is identified by their user name, since their id differs from site to site.
namespace tw {

/// A row for each site: its totals, its findings, and how fresh its cache is.
Report sitesReport(const QList<KnownSite>& sites, const Policy& policy);
/// The rows of Today of every site, the most severe first.
Report todayOfSites(const QList<KnownSite>& sites, const Policy& policy);
/// A row for each site on which the person is a user: their role, last sign-in and content.
Report personReport(const QList<KnownSite>& sites, const QString& userName);
/// The same or, if nobody has exactly this name, the rows of everybody whose name or email address holds the text.
Report peopleLikeReport(const QList<KnownSite>& sites, const QString& text);
/// A row for each server and licence. On Tableau Server a person uses one seat, that of their highest role on any site.
Report siteLicencesReport(const QList<KnownSite>& sites);

} // namespace tw
