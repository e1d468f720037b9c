#include "app/demo/company.h"

#include <QRandomGenerator>

namespace tw::demo {
namespace {

const QString viewing = "Read Filter ViewComments AddComment ExportImage ExportData";

void grant(Item& item, const QString& scope, const QString& grantee, const QString& capabilities,
           const char* mode = "Allow") {
    for (const QString& capability : capabilities.split(' ')) {
        item.rules[scope + '/' + grantee + '/' + capability] = mode;
    }
}

class Granter {
public:
    Granter(Content& content, quint32 seed) : m_content(content), m_random(seed) {
        for (const Item& group : content["groups"].items()) {
            m_groups[group.name()] = "groups/" + group.id();
        }
    }

    void run() {
        for (Item& project : m_content["projects"].edit()) {
            grantOnProject(project);
        }
        for (const QString path : {"workbooks", "datasources", "flows"}) {
            for (Item& item : m_content[path].edit()) {
                if (const Item* project = m_content["projects"].find(item["project/id"])) {
                    item.rules = defaultsOf(*project, path);
                    stray(item);
                }
            }
        }
        for (Item& view : m_content["views"].edit()) {
            view.rules = m_content["workbooks"].find(view["workbook/id"])->rules;
            if (m_random.bounded(40) == 0) {
                grant(view, "own", any("groups"), "Read");
            }
            // Nothing in a personal space has rules.
            if (view["project/id"].isEmpty()) {
                view.rules.clear();
            }
        }
        m_content.applyLocks();
    }

private:
    QString any(const QString& path) {
        const QList<Item>& items = m_content[path.toLower()].items();
        return path + '/' + items[m_random.bounded(int(items.size()))].id();
    }

    void grantOnProject(Item& project) {
        const Item* top = &project;
        while (top->fields.contains("parentProjectId")) {
            top = m_content["projects"].find((*top)["parentProjectId"]);
        }
        const QString staff =
            m_groups.value(top->name(), m_groups[top->name() == "default" ? "All Users" : "Leadership"]);
        grant(project, "own", staff, project.name() == "Sandbox" ? "Read Write" : "Read");
        grant(project, "workbooks", staff,
              project.name() == "Sandbox" ? viewing + " ViewUnderlyingData WebAuthoring" : viewing);
        grant(project, "workbooks", m_groups["Leadership"], viewing + " ShareView");
        grant(project, "datasources", staff, "Read Connect");
        grant(project, "flows", staff, "Read");
        if (const QString contractors = m_groups.value(top->name() + " Contractors");
            !contractors.isEmpty() && project.name() == "Production") {
            grant(project, "workbooks", contractors, "Read", "Deny");
        }
        if (m_random.bounded(5) == 0) {
            grant(project, "own", any("users"), "ProjectLeader");
        }
    }

    /// What owners do to their own content over the years.
    void stray(Item& item) {
        const int habit = m_random.bounded(40);
        if (habit < 2) {
            grant(item, "own", m_groups["All Users"], "Read");
        } else if (habit < 6) {
            grant(item, "own", any(habit < 5 ? "users" : "groupSets"), "Read");
        } else if (habit < 8) {
            grant(item, "own", any(habit < 7 ? "groups" : "users"), "Read", "Deny");
        }
    }

    Content& m_content;
    QRandomGenerator m_random;
    QHash<QString, QString> m_groups;
};

} // namespace

void grantAccess(Content& content, quint32 seed) {
    Granter(content, seed).run();
}

} // namespace tw::demo
