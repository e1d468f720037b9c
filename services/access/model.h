#pragma once

#include "services/access/userset.h"
#include "services/cache/database.h"
#include "services/domain/projecttree.h"
#include "services/domain/rules.h"

#include <QSet>

#include <memory>
#include <optional>

namespace tw {

/// All that access depends on, as plain values. A "what if" is a changed copy.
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
        /// If not, others may be members too.
        bool complete = true;
        /// What a member is given on signing in.
        QString grantedRole;
        /// Every user is in it, whatever it is called.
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
        /// A view's workbook, a project's parent, else the project. Empty at the top and in a personal space.
        QString parent;
        QString owner;
        std::optional<bool> showTabs;
    };
    /// The one list that counts for an item.
    struct Source {
        /// Empty in a personal space, and if what decides that is missing.
        QString holder;
        QString scope = ownScope;
        bool locked = false;
        bool personal = false;
    };

    void addUser(const User& user);
    /// Or updates it.
    void addItem(const Item& item);
    /// Also adds or updates them as items.
    void setProjects(const ProjectTree& projects);

    /// -1 if there is none.
    qsizetype userIndex(const QString& id) const { return m_userIndexes.value(id, -1); }
    /// Null if there is none.
    const Item* find(const QString& id) const;
    /// The workbook of a view, else the item itself. Null if that is missing.
    const Item* publishedAs(const Item& item) const { return item.kind == Kind::View ? find(item.parent) : &item; }
    const ProjectTree& tree() const { return m_tree; }
    Source sourceOf(const Item& item) const { return sourceOf(item, publishedAs(item)); }
    /// For one that need not be in the model.
    Source sourceOf(const Item& item, const Item* published) const;
    bool holdsOwnRules(const Item& item) const { return sourceOf(item).holder == item.id; }
    /// The rules that count for it, as its own; a project's come with its defaults. Nothing if they are missing.
    std::optional<Rules> rulesOver(const Item& item) const;
    /// Whether it is one of these, or inside one.
    bool isWithin(const Item& item, const QSet<QString>& ids) const;
    /// The item and all that is in it.
    QList<const Item*> within(const QString& id) const;
    /// Of a user, group, group set or item.
    QString nameOf(const QString& id) const;
    /// Of an item, from the top-level project. A `/` or `\` within a name has a `\` before it.
    QString pathOf(const QString& id) const;
    /// With one user for each group in place of the real ones: a Creator who is only in that group and All Users.
    AccessModel withGroupsAsUsers() const;
    /// With only the users of these indexes, in this order.
    AccessModel withOnlyUsers(const QList<qsizetype>& indexes) const;

    QList<User> users;
    QHash<QString, Group> groups;
    QHash<QString, GroupSet> groupSets;
    QList<Item> items;
    /// By the item that holds them; absent if they were not fetched. Equal lists are shared.
    QHash<QString, std::shared_ptr<const Rules>> rules;

private:
    static constexpr int maxDepth = 100;

    QHash<QString, qsizetype> m_userIndexes;
    /// By the id of their parent.
    QMultiHash<QString, qsizetype> m_children;
    QHash<QString, qsizetype> m_itemIndexes;
    ProjectTree m_tree{{}};
    /// The lock over each project, or empty. Absent if a project above it is missing.
    QHash<QString, QString> m_locks;
};

/// Projects and content, with no people or rules. With ids, only that content, the workbooks of those views and the
/// views of those workbooks.
AccessModel loadItems(Database& database, const std::optional<QStringList>& only = {});
AccessModel loadAccessModel(Database& database, const std::optional<QStringList>& only = {});
/// With the content in and below that project.
AccessModel loadProjectModel(Database& database, const QString& projectId);

/// Adds those whose project is known, with their rules. Reviews need them; what a person can do with one is not worked
/// out, so no model has them otherwise.
AccessModel withVirtualConnections(Database& database, AccessModel model);
/// The access model without the views whose rules are their workbook's or a lock's, which are most of a site's items.
AccessModel loadRuleHolders(Database& database);
/// Visits every item with the list that counts for it, holding only the projects in memory.
void forEachSource(Database& database,
                   const std::function<void(const AccessModel::Item&, const AccessModel::Source&)>& visit);

} // namespace tw
