#pragma once

#include "services/domain/record.h"

// Tableau makes a group and some projects by itself, and names them in the language that the site was set up in.
namespace tw {

struct GroupSize {
    QString id;
    QString name;
    /// Nothing if it is not known.
    std::optional<qint64> members;
};

/// Which of the local groups is All Users: the one that holds every user. Empty if that cannot be told.
QString findAllUsers(const QList<GroupSize>& localGroups, qint64 users);

// Each of these takes the top-level projects, and returns an empty id if the one it looks for cannot be told.
QString findDefaultProject(const QList<Record>& projects);
QString findExternalAssetsProject(const QList<Record>& projects);
/// `systemOwned` are the ids of those whose owner is no user of the site, and `withSiteContent` of those that hold a
/// data source of that name.
QString findAdminInsights(const QList<Record>& projects, const QStringList& systemOwned,
                          const QStringList& withSiteContent);

/// The data source of Admin Insights that says when content was last used.
inline const QString siteContentName = "Site Content";
/// The one that says who did what.
inline const QString siteEventsName = "TS Events";

} // namespace tw
