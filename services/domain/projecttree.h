#pragma once

#include "services/domain/record.h"

#include <QHash>

namespace tw {

enum class PermissionMode { ManagedByOwner, LockedToProject, LockedToProjectWithoutNested };

/// The mode as the REST API spells it.
QString modeName(PermissionMode mode);
/// Parses a mode in any letter case. Throws Fault::BadInput.
PermissionMode parseMode(const QString& text);
/// The mode as Tableau's web pages word it.
QString modeLabel(PermissionMode mode);
PermissionMode modeOf(const Record& project);

/// Answers how projects are nested and which lock governs each. An empty id stands for the top level.
class ProjectTree {
public:
    ProjectTree() = default;
    explicit ProjectTree(const QList<Record>& projects);

    /// Null if there is no such project.
    Record project(const QString& id) const { return m_projects.value(id); }
    QString parentOf(const QString& id) const { return project(id)[field::parentProjectId]; }
    /// Sorted by name. A project whose parent is unknown counts as top-level.
    QStringList childrenOf(const QString& id) const { return m_children.value(id); }
    /// The project and all projects nested in it.
    QStringList subtree(const QString& id) const;
    /// The project, then its parent, and so on up.
    QStringList lineOf(const QString& id) const;
    /// The first project in `lineOf(id)` that is among `ids`; empty if there is none.
    QString nearestAmong(const QString& id, const QStringList& ids) const;
    QString pathOf(const QString& id) const;
    /// The project whose lock governs the content of this one, or empty.
    QString lockOver(const QString& id) const;
    /// The project whose permissions apply to this one: itself, unless a project above it is locked.
    QString rulerOf(const QString& id) const;

    /// The project whose permissions a new item in this project starts with. For the top level, that is the default
    /// project.
    QString templateFor(const QString& id) const;
    /// The id of Tableau's default project; empty if it cannot be identified.
    QString defaultProject() const;

    /// The same tree with one project added or changed.
    ProjectTree with(const Record& project) const;

private:
    QHash<QString, Record> m_projects;
    QHash<QString, QStringList> m_children;
};

} // namespace tw
