#pragma once

#include "services/cache/database.h"

#include <QSet>

// Finds the cached items that Tableau created itself; see domain/builtins.h. An id is empty if the item cannot be
// identified.
namespace tw {

QString allUsersId(Database& database);

/// The data source of that name in Admin Insights.
QString adminInsightsSource(Database& database, const QString& name);

struct BuiltInProjects {
    static BuiltInProjects of(Database& database);

    bool includes(const QString& id) const { return m_all.contains(id); }
    /// Whether the project is Admin Insights or is nested in it.
    bool isInAdminInsights(const QString& projectId) const { return m_inAdminInsights.contains(projectId); }
    /// If the default project cannot be identified by name, any of the oldest top-level projects may be it.
    bool mayBeTheDefault(const QString& id) const { return m_oldest.contains(id); }

    QString defaultId;
    QString adminInsightsId;

private:
    QSet<QString> m_all;
    QSet<QString> m_inAdminInsights;
    QSet<QString> m_oldest;
};

} // namespace tw
