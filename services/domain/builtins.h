#pragma once

#include "services/domain/record.h"

// Finds the group and the projects that Tableau creates itself. Their names depend on the language that the site was
// set up in.
namespace tw {

struct GroupSize {
    QString id;
    QString name;
    /// Empty if the number of members is not known.
    std::optional<qint64> members;
};

/// The id of All Users, the local group that holds every user. Empty if it cannot be identified.
QString findAllUsers(const QList<GroupSize>& localGroups, qint64 users);

// Each of these functions takes the top-level projects and returns the id of one, or an empty id if it cannot be
// identified.
QString findDefaultProject(const QList<Record>& projects);
QString findExternalAssetsProject(const QList<Record>& projects);
/// `systemOwned` lists the projects whose owner is not a user of the site. `withSiteContent` lists the projects that
/// hold a data source named `siteContentName`.
QString findAdminInsights(const QList<Record>& projects, const QStringList& systemOwned,
                          const QStringList& withSiteContent);

/// The data source of Admin Insights that says when content was last used.
inline const QString siteContentName = "Site Content";
/// The data source of Admin Insights that says who did what.
inline const QString siteEventsName = "TS Events";

} // namespace tw
