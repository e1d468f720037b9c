#include "services/access/model.h"
#include "services/cache/builtinitems.h"
#include "services/cache/kept.h"
#include "services/cache/query.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace tw {
namespace {

/// The query gives their id, name, parent, owner and whether they show tabs.
void forEachItem(Database& database, Kind kind, const QString& select, const QVariantList& arguments,
                 const std::function<void(const AccessModel::Item&)>& visit) {
    // Parents and owners repeat from row to row, and are held once.
    QSet<QString> ids;
    database.each(select, arguments,
                  [&](const QString& id, const QString& name, const QString& parent, const QString& owner,
                      std::optional<bool> showTabs) {
                      visit({id, kind, name, *ids.insert(parent), *ids.insert(owner), showTabs});
                  });
}

void loadPeople(Database& database, AccessModel& model) {
    database.each("SELECT id, coalesce(nullif(full_name, ''), name) AS label, site_role, name FROM users_rows ORDER BY "
                  "label COLLATE NOCASE",
                  {}, [&](const QString& id, const QString& name, const QString& role, const QString& login) {
                      model.addUser({id, name, role, login});
                  });
    const QString everybody = allUsersId(database);
    database.each(R"(
        SELECT g.id, g.name, f.stream NOT NULL, iif(g.grant_license_mode = 'onSync', NULL, g.minimum_site_role)
        FROM groups_rows g LEFT JOIN fetched f ON f.stream = 'group_users' AND f.parent_id = g.id)",
                  {}, [&](const QString& id, const QString& name, bool isFetched, const QString& grantedRole) {
                      const bool isAll = id == everybody;
                      model.groups[id] = {name, UserSet(model.users.size(), isAll), isAll || isFetched, grantedRole,
                                          isAll};
                  });
    database.each("SELECT parent_id, group_concat(id, char(10)) FROM group_users_rows WHERE parent_id != ? GROUP BY 1",
                  {everybody}, [&](const QString& groupId, const QString& members) {
                      const auto group = model.groups.find(groupId);
                      for (const QString& id : group == model.groups.end() ? QStringList() : members.split('\n')) {
                          if (const qsizetype user = model.userIndex(id); user >= 0) {
                              group->members.set(user);
                          }
                      }
                  });
    for (const Record& set : selectRecords(database, queryOf(Kind::GroupSet))) {
        model.groupSets[set.id()] = {set.name(), set[field::groupIds]};
    }
}

/// Tableau drops a deleted group's rules, but the cache has them until each item is read again. The same few
/// words make up all rules, and are held once, in `texts`.
Rules liveRulesFrom(Database& database, const AccessModel& model, const QString& json, QSet<QString>& texts) {
    Rules rules;
    for (const QJsonValue row : QJsonDocument::fromJson(json.toUtf8()).array()) {
        const RuleKey key = RuleKey::of(row[0].toString(), {});
        if (key.granteeKind != "user" && !model.groups.contains(key.granteeId) &&
            !model.groupSets.contains(key.granteeId) &&
            database.value("SELECT change FROM changes_rows WHERE id = ? ORDER BY n DESC", {key.granteeId}) ==
                "removed") {
            continue;
        }
        const auto once = [&texts](const QString& text) { return *texts.insert(text); };
        for (const int column : {1, 2}) {
            for (const QJsonValue capability : row[column].toArray()) {
                rules[{once(key.scope), once(key.granteeKind), once(key.granteeId), once(capability.toString())}] =
                    column == 1 ? QStringLiteral("Allow") : QStringLiteral("Deny");
            }
        }
    }
    return rules;
}

void loadRules(Database& database, AccessModel& model, bool onlyOfItsItems) {
    QStringList ids;
    for (const AccessModel::Item& item : onlyOfItsItems ? model.items : QList<AccessModel::Item>()) {
        ids << item.id;
    }
    QHash<QString, std::shared_ptr<const Rules>> distinct;
    QSet<QString> texts;
    database.each(QString(R"(
        SELECT f.parent_id, (SELECT '[' || group_concat('[' || json_quote(p.id) || ',' || p.allowed || ',' || p.denied || ']') || ']'
                             FROM permissions_rows p WHERE p.parent_id = f.parent_id)
        FROM fetched f WHERE f.stream = 'permissions' AND )") +
                      (onlyOfItsItems ? "f.parent_id IN (SELECT value FROM json_each(?))" : "? NOT NULL"),
                  {ids}, [&](const QString& holder, const QString& json) {
                      std::shared_ptr<const Rules>& shared = distinct[json];
                      if (!shared) {
                          shared = std::make_shared<Rules>(liveRulesFrom(database, model, json, texts));
                      }
                      // The item's own copy of the id serves as the key.
                      const AccessModel::Item* item = model.find(holder);
                      model.rules[item != nullptr ? item->id : holder] = shared;
                  });
}

AccessModel loadProjects(Database& database) {
    return kept<AccessModel>(database, "projects", streams({Kind::Project}), [&] {
        const QStringList keys{field::id, field::name, field::parentProjectId, field::contentPermissions,
                               field::ownerId};
        AccessModel model;
        model.setProjects(ProjectTree(recordsAt(database, selectKeys(database, queryOf(Kind::Project)), keys)));
        return model;
    });
}

const Kinds peopleAndProjectKinds{Kind::User, Kind::Group, Kind::GroupUser, Kind::GroupSet, Kind::Project};

AccessModel withItems(Database& database, AccessModel model, const std::optional<QStringList>& only) {
    const auto load = [&](Kind kind, const QString& columns, const QString& related) {
        const QString chosen = only ? ("id IN chosen" + related) : "1";
        forEachItem(database, kind,
                    QString("WITH chosen AS (SELECT value FROM json_each(?)) SELECT id, name, %1 FROM %2_rows WHERE %3")
                        .arg(columns, streamName(kind), chosen),
                    {only.value_or(QStringList())}, [&model](const AccessModel::Item& item) { model.addItem(item); });
    };
    load(Kind::Workbook, "project_id, owner_id, show_tabs",
         " OR id IN (SELECT workbook_id FROM views_rows WHERE id IN chosen)");
    load(Kind::Datasource, "project_id, owner_id, NULL", {});
    load(Kind::Flow, "project_id, owner_id, NULL", {});
    load(Kind::View, "workbook_id, NULL, NULL", " OR workbook_id IN chosen");
    return model;
}

AccessModel loadItemsAndRules(Database& database, const std::optional<QStringList>& only) {
    AccessModel model = withItems(database, loadPeopleAndProjects(database), only);
    loadRules(database, model, only.has_value());
    return model;
}

} // namespace

AccessModel loadPeopleAndProjects(Database& database) {
    return kept<AccessModel>(database, "people and projects", streams(peopleAndProjectKinds), [&] {
        AccessModel model = loadProjects(database);
        loadPeople(database, model);
        return model;
    });
}

AccessModel loadItems(Database& database, const std::optional<QStringList>& only) {
    return withItems(database, loadProjects(database), only);
}

AccessModel loadAccessModel(Database& database, const std::optional<QStringList>& only) {
    if (only) {
        return loadItemsAndRules(database, only);
    }
    // An item takes about 300 bytes, so the model of a very large site is not kept.
    return kept<AccessModel>(
        database, "access model", streams(peopleAndProjectKinds + contentKinds + Kinds{Kind::View, Kind::Permission}),
        [](const AccessModel& model) { return 15 * model.items.size(); },
        [&] { return loadItemsAndRules(database, std::nullopt); });
}

void forEachShareOfContent(Database& database, const std::function<void(const AccessModel&)>& visit) {
    constexpr qsizetype itemsPerShare = 8000;
    const QStringList ids = database.texts(R"(
        SELECT id FROM workbooks_rows UNION ALL SELECT id FROM datasources_rows UNION ALL SELECT id FROM flows_rows
        UNION ALL SELECT id FROM views_rows v WHERE NOT EXISTS (SELECT 1 FROM workbooks_rows WHERE id = v.workbook_id))");
    if (ids.size() <= itemsPerShare) {
        visit(loadAccessModel(database));
        return;
    }
    const AccessModel peopleAndProjects = loadPeopleAndProjects(database);
    for (qsizetype first = 0; first < ids.size(); first += itemsPerShare) {
        AccessModel model = withItems(database, peopleAndProjects, ids.mid(first, itemsPerShare));
        loadRules(database, model, true);
        visit(model);
    }
}

AccessModel loadProjectModel(Database& database, const QString& projectId) {
    const QStringList projects = projectTree(database).subtree(projectId);
    QStringList ids;
    for (const Stream* each : streams(contentKinds)) {
        ids << database.texts("SELECT id FROM " + each->table + " WHERE project_id IN (SELECT value FROM json_each(?))",
                              {projects});
    }
    return loadAccessModel(database, ids);
}

AccessModel withVirtualConnections(Database& database, AccessModel model) {
    const qsizetype before = model.items.size();
    forEachItem(database, Kind::VirtualConnection,
                "SELECT id, name, project_id, owner_id, NULL FROM virtual_connections_rows WHERE project_id NOT NULL",
                {}, [&model](const AccessModel::Item& item) { model.addItem(item); });
    if (model.items.size() > before) {
        loadRules(database, model, true);
    }
    return model;
}

void forEachSource(Database& database,
                   const std::function<void(const AccessModel::Item&, const AccessModel::Source&)>& visit) {
    const AccessModel projects = loadProjects(database);
    for (const AccessModel::Item& project : projects.items) {
        visit(project, projects.sourceOf(project));
    }

    for (const Kind kind : contentKinds) {
        forEachItem(database, kind,
                    QString("SELECT id, name, project_id, owner_id, %1 FROM %2_rows")
                        .arg(kind == Kind::Workbook ? "show_tabs" : "NULL", streamName(kind)),
                    {}, [&](const AccessModel::Item& item) { visit(item, projects.sourceOf(item)); });
    }
    database.each("SELECT v.id, v.name, v.workbook_id, w.id NOT NULL, w.project_id, w.show_tabs FROM views_rows v LEFT "
                  "JOIN workbooks_rows w ON w.id = v.workbook_id",
                  {},
                  [&](const QString& id, const QString& name, const QString& bookId, bool hasBook,
                      const QString& project, std::optional<bool> showTabs) {
                      const AccessModel::Item view{id, Kind::View, name, bookId};
                      const AccessModel::Item book{
                          .id = bookId, .kind = Kind::Workbook, .parent = project, .showTabs = showTabs};
                      visit(view, projects.sourceOf(view, hasBook ? &book : nullptr));
                  });
}

} // namespace tw
