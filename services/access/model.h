#pragma once

#include "services/access/userset.h"
#include "services/cache/database.h"
#include "services/domain/projecttree.h"
#include "services/domain/rules.h"

#include <QSet>

#include <memory>
#include <optional>

namespace tw {

/// Everything that effective permissions depend on, as plain values. To forecast a change, edit a copy.
struct AccessModel {
    struct User {
        QString id;
        QString name;
        QString role;
        QString login;
    };
    struct Group {
        QString name;
        UserSet members;
        /// If false, the group may have members that are not in `members`.
        bool complete = true;
        /// The site role that members are granted when they sign in.
        QString grantedRole;
        /// This is the All Users group, whatever it is called on this site.
        bool isAllUsers = false;
    };
    struct GroupSet {
        QString name;
        QStringList groups;
    };
    struct Item {
        QString id;
        Kind kind{};
        QString name;
        /// The id of a view's workbook, of a project's parent, or of any other item's project. Empty for a top-level
        /// project and for content in a personal space.
        QString parent;
        QString owner;
        std::optional<bool> showTabs;
    };
    /// Where the rule list that applies to an item is held.
    struct Source {
        /// The id of the item that holds the list. Empty in a personal space, or if data that is needed to tell is
        /// missing.
        QString holder;
        QString scope = ownScope;
        bool locked = false;
        bool personal = false;
    };

    void addUser(const User& user);
    /// Adds the item, or replaces the one with its id.
    void addItem(const Item& item);
    /// Sets the project tree, and adds or replaces each project as an item.
    void setProjects(const ProjectTree& projects);

    /// The user's index in `users`, or -1 if there is no such user.
    qsizetype userIndex(const QString& id) const { return m_userIndexes.value(id, -1); }
    /// Null if there is none.
    const Item* find(const QString& id) const;
    /// For a view, its workbook, or null if that is missing. For any other item, the item itself.
    const Item* publishedAs(const Item& item) const { return item.kind == Kind::View ? find(item.parent) : &item; }
    const ProjectTree& tree() const { return m_tree; }
    Source sourceOf(const Item& item) const { return sourceOf(item, publishedAs(item)); }
    /// For an item that need not be in the model. `published` is what `publishedAs` would return for it.
    Source sourceOf(const Item& item, const Item* published) const;
    bool holdsOwnRules(const Item& item) const { return sourceOf(item).holder == item.id; }
    /// The rules that apply to the item, expressed as its own rules; for a project, also its defaults. Nothing if they
    /// have not been read.
    std::optional<Rules> rulesOver(const Item& item) const;
    /// Whether the item has one of these ids, or is inside an item that has.
    bool isWithin(const Item& item, const QSet<QString>& ids) const;
    /// The item and all that is in it.
    QList<const Item*> within(const QString& id) const;
    /// Like `within`, but an empty id stands for all projects.
    QList<const Item*> inProject(const QString& projectId) const;
    /// The name of a user, group, group set or item. For a project, its path.
    QString nameOf(const QString& id) const;
    /// An item's path from its top-level project. A `/` or `\` within a name is escaped with `\`.
    QString pathOf(const QString& id) const;
    /// A copy in which the real users are replaced by one for each group: a Creator who is only in that group and All
    /// Users.
    AccessModel withGroupsAsUsers() const;
    /// A copy that has only the users with these indexes, in this order.
    AccessModel withOnlyUsers(const QList<qsizetype>& indexes) const;

    QList<User> users;
    QHash<QString, Group> groups;
    QHash<QString, GroupSet> groupSets;
    QList<Item> items;
    /// Rule lists, by the id of the item that holds them; absent if they were not fetched. Equal lists are shared.
    QHash<QString, std::shared_ptr<const Rules>> rules;

private:
    static constexpr int maxDepth = 100;

    QHash<QString, qsizetype> m_userIndexes;
    /// Indexes into `items`, by the id of each item's parent.
    QMultiHash<QString, qsizetype> m_children;
    QHash<QString, qsizetype> m_itemIndexes;
    ProjectTree m_tree;
    /// For each project, the id of the project that locks it, or empty if none does. Absent if an ancestor is missing.
    QHash<QString, QString> m_locks;
};

/// Loads projects and content, with no users or rules. With `only`, the content is limited to those ids, the workbooks
/// of those views and the views of those workbooks.
AccessModel loadItems(Database& database, const std::optional<QStringList>& only = {});
/// Loads users, groups and projects, with no content or rules.
AccessModel loadPeopleAndProjects(Database& database);
AccessModel loadAccessModel(Database& database, const std::optional<QStringList>& only = {});
/// Visits one or more access models, each with all the people and projects, which between them have all the content
/// once. It takes far less memory than the model of a whole large site.
void forEachShareOfContent(Database& database, const std::function<void(const AccessModel&)>& visit);
/// An access model whose content is limited to what is in and below that project.
AccessModel loadProjectModel(Database& database, const QString& projectId);

/// Adds the virtual connections whose project is known, with their rules. Access reviews need them. Other models leave
/// them out, because effective permissions are not computed for them.
AccessModel withVirtualConnections(Database& database, AccessModel model);
/// Visits every item together with the source of its rules, holding only the projects in memory.
void forEachSource(Database& database,
                   const std::function<void(const AccessModel::Item&, const AccessModel::Source&)>& visit);

} // namespace tw
