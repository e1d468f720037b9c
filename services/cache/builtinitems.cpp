#include "services/cache/builtinitems.h"

#include "services/cache/query.h"
#include "services/cache/status.h"
#include "services/domain/builtins.h"
#include "services/domain/projecttree.h"

namespace tw {

QString allUsersId(Database& database) {
    QList<GroupSize> groups;
    database.each(R"(
        SELECT g.id, g.name, coalesce(g.user_count, (
            SELECT (SELECT count(*) FROM group_users_rows WHERE parent_id = g.id) FROM fetched
            WHERE stream = 'group_users' AND parent_id = g.id))
        FROM groups_rows g WHERE coalesce(g.domain, '') IN ('', 'local'))",
                  {}, [&groups](const QString& id, const QString& name, std::optional<qint64> size) {
                      groups.append({id, name, size});
                  });
    return findAllUsers(groups,
                        database.value("SELECT count(*) FROM users_rows WHERE site_role IS NOT 'Guest'").toLongLong());
}

BuiltInProjects BuiltInProjects::of(Database& database) {
    const QList<Record> all = selectRecords(database, queryOf(Kind::Project));
    QList<Record> top = all;
    top.removeIf([](const Record& project) { return !project[field::parentProjectId].isEmpty(); });
    // Tableau's own projects belong to a system account, which is no user of the site.
    const QStringList systemOwned =
        statusOf(database, stream(Kind::User)).isIncomplete()
            ? QStringList()
            : database.texts(
                  "SELECT id FROM projects_rows WHERE coalesce(parent_project_id, '') = '' AND owner_id NOT NULL "
                  "AND owner_id NOT IN (SELECT id FROM users_rows)");
    BuiltInProjects found;
    found.defaultId = findDefaultProject(top);
    found.adminInsightsId = findAdminInsights(
        top, systemOwned, database.texts("SELECT project_id FROM datasources_rows WHERE name = ?", {siteContentName}));
    found.m_all = {systemOwned.begin(), systemOwned.end()};
    found.m_all << found.defaultId << found.adminInsightsId << findExternalAssetsProject(top);
    found.m_all.remove(QString());
    if (!found.adminInsightsId.isEmpty()) {
        const QStringList inside = ProjectTree(all).subtree(found.adminInsightsId);
        found.m_inAdminInsights = {inside.begin(), inside.end()};
    }
    std::ranges::sort(top, {}, [](const Record& project) { return project[field::createdAt]; });
    for (const Record& project : found.defaultId.isEmpty() ? top : QList<Record>()) {
        if (project[field::createdAt] == top.first()[field::createdAt]) {
            found.m_oldest << project.id();
        }
    }
    return found;
}

QString adminInsightsSource(Database& database, const QString& name) {
    return database
        .value("SELECT id FROM datasources_rows WHERE name = ? AND project_id = ?",
               {name, BuiltInProjects::of(database).adminInsightsId})
        .toString();
}

} // namespace tw
