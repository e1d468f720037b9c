#include "services/access/model.h"

#include "services/core/text.h"

namespace tw {

void AccessModel::addUser(const User& user) {
    m_userIndexes[user.id] = users.size();
    users << user;
    for (Group& group : groups) {
        group.members.set(users.size() - 1, group.isAllUsers);
    }
}

void AccessModel::addItem(const Item& item) {
    const qsizetype index = m_itemIndexes.value(item.id, items.size());
    if (index == items.size()) {
        m_itemIndexes[item.id] = index;
        m_children.insert(item.parent, index);
        items << item;
        return;
    }
    if (items[index].parent != item.parent) {
        m_children.remove(items[index].parent, index);
        m_children.insert(item.parent, index);
    }
    items[index] = item;
}

void AccessModel::setProjects(const ProjectTree& projects) {
    m_tree = projects;
    m_locks.clear();
    for (const QString& id : m_tree.subtree({}).mid(1)) {
        const Record project = m_tree.project(id);
        addItem({id, Kind::Project, project.name(), m_tree.parentOf(id), project[field::ownerId]});
        if (m_tree.parentOf(m_tree.lineOf(id).last()).isEmpty()) {
            m_locks[id] = m_tree.lockOver(id);
        }
    }
}

const AccessModel::Item* AccessModel::find(const QString& id) const {
    const qsizetype index = m_itemIndexes.value(id, -1);
    return index < 0 ? nullptr : &items[index];
}

AccessModel::Source AccessModel::sourceOf(const Item& item, const Item* published) const {
    const bool isProject = item.kind == Kind::Project;
    if (published == nullptr || (!isProject && published->parent.isEmpty())) {
        return {.personal = published != nullptr};
    }
    const auto lock = m_locks.constFind(isProject ? item.id : published->parent);
    if (lock == m_locks.constEnd()) {
        return {};
    }
    if (!lock->isEmpty()) {
        return {*lock, isProject ? ownScope : defaultScope(published->kind), !isProject || *lock != item.id};
    }
    if (published == &item) {
        return {item.id};
    }
    return published->showTabs ? Source{*published->showTabs ? published->id : item.id} : Source();
}

std::optional<Rules> AccessModel::rulesOver(const Item& item) const {
    const Source source = sourceOf(item);
    const std::shared_ptr<const Rules> held = rules.value(source.holder);
    if (!held) {
        return std::nullopt;
    }
    return source.scope == ownScope ? *held : copyScope(*held, source.scope);
}

bool AccessModel::isWithin(const Item& item, const QSet<QString>& ids) const {
    const Item* at = &item;
    // A listing that was read while projects moved can show a cycle.
    for (int depth = 0; at != nullptr && depth < maxDepth; ++depth, at = find(at->parent)) {
        if (ids.contains(at->id)) {
            return true;
        }
    }
    return false;
}

QList<const AccessModel::Item*> AccessModel::within(const QString& id) const {
    const Item* top = find(id);
    if (top == nullptr) {
        return {};
    }
    QList<const Item*> found{top};
    for (qsizetype next = 0; next < found.size(); ++next) {
        for (const qsizetype child : m_children.values(found[next]->id)) {
            // A listing that was read while projects moved can show a cycle, which leads back to the top.
            if (&items[child] != top) {
                found << &items[child];
            }
        }
    }
    return found;
}

QList<const AccessModel::Item*> AccessModel::inProject(const QString& projectId) const {
    QList<const Item*> found;
    for (const QString& id : projectId.isEmpty() ? m_tree.childrenOf({}) : QStringList{projectId}) {
        found << within(id);
    }
    return found;
}

QString AccessModel::nameOf(const QString& id) const {
    if (const Item* item = find(id)) {
        return item->kind == Kind::Project ? m_tree.pathOf(id) : item->name;
    }
    if (const qsizetype user = userIndex(id); user >= 0) {
        return users[user].name;
    }
    return groups.contains(id) ? groups[id].name : groupSets.value(id, {id}).name;
}

QString AccessModel::pathOf(const QString& id) const {
    QStringList names;
    for (const Item* at = find(id); at != nullptr && names.size() < maxDepth; at = find(at->parent)) {
        names.prepend(QString(at->name).replace('\\', "\\\\").replace('/', "\\/"));
    }
    return names.join('/');
}

AccessModel AccessModel::withGroupsAsUsers() const {
    AccessModel model = *this;
    model.users.clear();
    model.m_userIndexes.clear();
    model.groups.clear();
    QStringList ids = groups.keys();
    std::ranges::sort(ids, {}, [this](const QString& id) { return folded(groups[id].name); });
    for (const QString& id : ids) {
        model.addUser({id, groups[id].name, "Creator"});
    }
    for (const QString& id : ids) {
        Group& group = model.groups[id] = {.name = groups[id].name,
                                           .members = UserSet(ids.size(), groups[id].isAllUsers),
                                           .isAllUsers = groups[id].isAllUsers};
        group.members.set(model.userIndex(id));
    }
    return model;
}

AccessModel AccessModel::withOnlyUsers(const QList<qsizetype>& indexes) const {
    AccessModel model = *this;
    model.users.clear();
    model.m_userIndexes.clear();
    for (const qsizetype index : indexes) {
        model.m_userIndexes[users[index].id] = model.users.size();
        model.users << users[index];
    }
    for (Group& group : model.groups) {
        const UserSet all = std::exchange(group.members, UserSet(indexes.size()));
        for (qsizetype place = 0; place < indexes.size(); ++place) {
            group.members.set(place, all.contains(indexes[place]));
        }
    }
    return model;
}

} // namespace tw
