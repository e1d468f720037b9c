#include "app/demo/content.h"

#include <QSet>
#include <QUuid>

namespace tw::demo {

Item& Collection::add(const Item& item) {
    m_positions[item.id()] = m_items.size();
    return m_items.emplace_back(item);
}

Item* Collection::find(const QString& id) {
    return m_positions.contains(id) ? &m_items[m_positions[id]] : nullptr;
}

QStringList Collection::removeWhere(const QString& key, const QStringList& values) {
    const QSet<QString> doomed(values.begin(), values.end());
    QStringList removed;
    m_positions.clear();
    for (const Item& item : std::exchange(m_items, {})) {
        if (doomed.contains(item[key])) {
            removed << item.id();
        } else {
            add(item);
        }
    }
    return removed;
}

QStringList Content::paths() const {
    QStringList all;
    for (const auto& [path, collection] : m_collections) {
        all << path;
    }
    return all;
}

void Content::remove(const QString& path, const QStringList& ids) {
    static const QList<QStringList> goesWith{{"projects", "projects", "parentProjectId"},
                                             {"projects", "workbooks", "project/id"},
                                             {"projects", "datasources", "project/id"},
                                             {"projects", "flows", "project/id"},
                                             {"workbooks", "views", "workbook/id"},
                                             {"workbooks", "tasks/extractRefreshes", "workbook/id"},
                                             {"workbooks", "subscriptions", "content/id"},
                                             {"views", "customviews", "view/id"},
                                             {"views", "subscriptions", "content/id"},
                                             {"datasources", "tasks/extractRefreshes", "datasource/id"},
                                             {"flows", "tasks/runFlow", "flow/id"},
                                             {"users", "subscriptions", "user/id"},
                                             {"users", "customviews", "owner/id"},
                                             {"views", "dataAlerts", "view/id"},
                                             {"projects", "virtualConnections", "project/id"},
                                             {"datasources", "labels", "contentId"},
                                             {"flows", "labels", "contentId"}};
    if (ids.isEmpty()) {
        return;
    }
    (*this)[path].removeWhere("id", ids);
    if (path == "groups") {
        for (Item& set : (*this)["groupsets"].edit()) {
            set.members.removeIf([&ids](const QString& id) { return ids.contains(id); });
        }
    }
    for (const QStringList& rule : goesWith) {
        if (rule[0] == path) {
            remove(rule[1], (*this)[rule[1]].removeWhere(rule[2], ids));
        }
    }
}

const Item* Content::lockOver(const QString& projectId) {
    const Item* lock = nullptr;
    for (const Item* at = (*this)["projects"].find(projectId); at != nullptr;
         at = (*this)["projects"].find((*at)["parentProjectId"])) {
        const QString mode = (*at)["contentPermissions"];
        lock = mode == "LockedToProject" || (at->id() == projectId && mode != "ManagedByOwner") ? at : lock;
    }
    return lock;
}

void Content::applyLocks(const QString& onlyId) {
    for (const QString path : {"projects", "workbooks", "datasources", "flows", "views", "virtualConnections"}) {
        for (Item& item : (*this)[path].edit()) {
            const bool isProject = path == "projects";
            if (!onlyId.isEmpty() && item.id() != onlyId && item["workbook/id"] != onlyId) {
                continue;
            }
            if (const Item* lock = lockOver(isProject ? item.id() : item["project/id"])) {
                item.rules = isProject ? lock->rules : defaultsOf(*lock, path == "views" ? "workbooks" : path);
            }
        }
    }
}

QMap<QString, QString> defaultsOf(const Item& project, const QString& path) {
    QMap<QString, QString> rules;
    for (const auto& [key, mode] : project.rules.asKeyValueRange()) {
        if (key.startsWith(path.toLower() + '/')) {
            rules["own/" + key.section('/', 1)] = mode;
        }
    }
    return rules;
}

QString newLuid() {
    return QUuid::createUuid().toString(QUuid::WithoutBraces);
}

} // namespace tw::demo
