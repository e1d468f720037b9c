#pragma once

#include "services/domain/record.h"

#include <QHash>

namespace tw {

enum class PermissionMode { ManagedByOwner, LockedToProject, LockedToProjectWithoutNested };

/// As Tableau spells it.
QString modeName(PermissionMode mode);
/// In any letter case. Throws Fault::BadInput.
PermissionMode parseMode(const QString& text);
/// In the words of Tableau's own pages.
QString modeLabel(PermissionMode mode);
PermissionMode modeOf(const Record& project);

/// Questions about how projects nest and which lock governs each. An empty id stands for the top level.
class ProjectTree {
public:
    explicit ProjectTree(const QList<Record>& projects);

    /// Null if there is none.
    Record project(const QString& id) const { return m_projects.value(id); }
    QString parentOf(const QString& id) const { return project(id)[field::parentProjectId]; }
    /// By name. A project whose parent is unknown counts as top-level.
    QStringList childrenOf(const QString& id) const { return m_children.value(id); }
    /// The project and all below it.
    QStringList subtree(const QString& id) const;
    /// The project, then its parent, and so on up.
    QStringList lineOf(const QString& id) const;
    /// The first of its line that is one of these; empty if none is.
    QString nearestAmong(const QString& id, const QStringList& ids) const;
    QString pathOf(const QString& id) const;
    /// The project whose lock governs the content of this one, or empty.
    QString lockOver(const QString& id) const;
    /// The project whose rules this one has: itself, unless one above it is locked.
    QString rulerOf(const QString& id) const;

    /// The project whose rules something new in this one starts with. For the top level, that is the default project.
    QString templateFor(const QString& id) const;
    /// Tableau's own; empty if it cannot be told.
    QString defaultProject() const;

    /// The same tree with one project added or changed.
    ProjectTree with(const Record& project) const;

private:
    QHash<QString, Record> m_projects;
    QHash<QString, QStringList> m_children;
};

} // namespace tw
