#include "app/demo/content.h"

#include <QSet>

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

void Content::remove(const QString& path, const QStringList& ids) {
    static const QList<QStringList> goesWith{
        {"projects", "projects", "parentProjectId"},  {"projects", "workbooks", "project/id"},
        {"projects", "datasources", "project/id"},    {"projects", "flows", "project/id"},
        {"workbooks", "views", "workbook/id"},        {"workbooks", "tasks/extractRefreshes", "workbook/id"},
        {"workbooks", "subscriptions", "content/id"}, {"views", "customviews", "view/id"},
        {"views", "subscriptions", "content/id"},     {"datasources", "tasks/extractRefreshes", "datasource/id"},
        {"flows", "tasks/runFlow", "flow/id"}};
    if (ids.isEmpty()) {
        return;
    }
    (*this)[path].removeWhere("id", ids);
    for (const QStringList& rule : goesWith) {
        if (rule[0] == path) {
            remove(rule[1], (*this)[rule[1]].removeWhere(rule[2], ids));
        }
    }
}

} // namespace tw::demo
