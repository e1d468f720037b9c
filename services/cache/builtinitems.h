#pragma once

#include "services/cache/database.h"

#include <QSet>

// Which of the cached items Tableau made by itself; see domain/builtins.h. An id is empty if it cannot be told.
namespace tw {

QString allUsersId(Database& database);

/// The data source of that name in Admin Insights.
QString adminInsightsSource(Database& database, const QString& name);

struct BuiltInProjects {
    static BuiltInProjects of(Database& database);

    bool includes(const QString& id) const { return m_all.contains(id); }
    /// With the projects inside it.
    bool isInAdminInsights(const QString& projectId) const { return m_inAdminInsights.contains(projectId); }
    /// Where no name gives the default project away, it is one of the oldest at the top level.
    bool mayBeTheDefault(const QString& id) const { return m_oldest.contains(id); }

    QString defaultId;
    QString adminInsightsId;

private:
    QSet<QString> m_all;
    QSet<QString> m_inAdminInsights;
    QSet<QString> m_oldest;
};

} // namespace tw
