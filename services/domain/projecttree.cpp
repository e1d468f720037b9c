#include "services/domain/projecttree.h"

#include "services/core/error.h"
#include "services/core/text.h"
#include "services/domain/builtins.h"

namespace tw {
namespace {

const QStringList modeNames{"ManagedByOwner", "LockedToProject", "LockedToProjectWithoutNested"};

} // namespace

QString modeName(PermissionMode mode) {
    return modeNames[int(mode)];
}

PermissionMode parseMode(const QString& text) {
    for (int index = 0; index < modeNames.size(); ++index) {
        if (modeNames[index].compare(text, Qt::CaseInsensitive) == 0) {
            return PermissionMode(index);
        }
    }
    throw Error(
        Fault::BadInput,
        Tr::tr("%1 is not a valid permissions mode. Use one of: %2.").arg(inQuotes(text), modeNames.join(", ")));
}

QString modeLabel(PermissionMode mode) {
    const QStringList labels{Tr::tr("Customisable"), Tr::tr("Locked, with nested projects"),
                             Tr::tr("Locked, without nested projects")};
    return labels[int(mode)];
}

PermissionMode modeOf(const Record& project) {
    return PermissionMode(std::max<qsizetype>(0, modeNames.indexOf(project[field::contentPermissions])));
}

ProjectTree::ProjectTree(const QList<Record>& projects) {
    QList<std::pair<QString, QString>> byName;
    for (const Record& each : projects) {
        m_projects[each.id()] = each;
        byName.emplace_back(folded(each.name()), each.id());
    }
    std::ranges::sort(byName);
    for (const auto& [name, id] : byName) {
        const QString parent = parentOf(id);
        m_children[m_projects.contains(parent) ? parent : QString()] << id;
    }
}

QStringList ProjectTree::subtree(const QString& id) const {
    QStringList found{id};
    // Pages read at different moments can show a cycle, and a cycle can only lead back to where it was entered.
    for (qsizetype index = 0; index < found.size(); ++index) {
        for (const QString& child : childrenOf(found[index])) {
            if (child != id) {
                found << child;
            }
        }
    }
    return found;
}

QStringList ProjectTree::lineOf(const QString& id) const {
    QStringList line;
    for (QString at = id; m_projects.contains(at) && !line.contains(at); at = parentOf(at)) {
        line << at;
    }
    return line;
}

QString ProjectTree::nearestAmong(const QString& id, const QStringList& ids) const {
    const QStringList line = lineOf(id);
    const auto found = std::ranges::find_first_of(line, ids);
    return found == line.end() ? QString() : *found;
}

QString ProjectTree::pathOf(const QString& id) const {
    QStringList names;
    for (const QString& each : lineOf(id)) {
        names.prepend(project(each).name());
    }
    return names.join('/');
}

QString ProjectTree::lockOver(const QString& id) const {
    QString highest;
    for (const QString& each : lineOf(id)) {
        const PermissionMode mode = modeOf(project(each));
        if (mode == PermissionMode::LockedToProject ||
            (each == id && mode == PermissionMode::LockedToProjectWithoutNested)) {
            highest = each;
        }
    }
    return highest;
}

QString ProjectTree::templateFor(const QString& id) const {
    return id.isEmpty() ? defaultProject() : rulerOf(id);
}

QString ProjectTree::defaultProject() const {
    QList<Record> top;
    for (const QString& id : childrenOf({})) {
        top << project(id);
    }
    return findDefaultProject(top);
}

ProjectTree ProjectTree::with(const Record& project) const {
    QHash<QString, Record> changed = m_projects;
    changed[project.id()] = project;
    return ProjectTree(changed.values());
}

QString ProjectTree::rulerOf(const QString& id) const {
    const QString lock = lockOver(id);
    return lock.isEmpty() ? id : lock;
}

} // namespace tw
