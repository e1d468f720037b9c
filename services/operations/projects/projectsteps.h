#pragma once

#include "services/engine/steptypes.h"

// The steps that create and delete a project, each of which is the other's undo.
namespace tw {

/// The contents of a project and of all projects below it.
struct Holdings {
    /// The nested projects, each after its parent.
    QList<Record> projects;
    QList<Record> content;
    /// Includes virtual connections that may be in the project, if Tableau does not give their project. Virtual
    /// connections have no file to back up.
    QList<Record> virtualConnections;
    /// False if Tableau listed fewer rows than it counts, so there may be more.
    bool certain = true;

    QStringList ids() const { return idsOf(projects + content + virtualConnections); }
    bool knowsWhereVirtualConnectionsAre() const;
    /// Counts the contents by kind, such as "2 projects, 14 workbooks".
    QString describe() const;
};

/// Reads whole lists, because a filter by project name can silently match nothing.
Task<Holdings> readHoldings(SharedReads* reads, QString projectId);

/// `formerId` is the id by which later steps know the project: a deleted project's, or a placeholder. With it, another
/// project of the same name is a conflict.
Step createProjectStep(const Values& values, bool withSamples, const QString& formerId = {});
/// Creates a project that has no permission rules, and that later steps know as `placeholder`. It must not be under a
/// project's lock.
/// `values` are its name, description, parent and mode, which are all that its undo checks.
Step createClosedProjectStep(const Values& values, const QString& placeholder);
/// Throws Fault::BadInput if the name is empty, or the parent has a project of that name.
void requireFreeProjectName(const ProjectTree& tree, const QString& parentId, const QString& name);
/// The undo of a step that created a project.
Step deleteCreatedProjectStep(const Reversal& reversal);
/// The step is a conflict if the project contains anything but the ids in `contents`. If `contents` is not given, the
/// step also fails when Tableau's lists are too incomplete to show that the project is empty.
Step deleteProjectStep(const ItemRef& project, const QString& name, const std::optional<QStringList>& contents,
                       bool backsUp);

void addCreateProjectStep(StepTypes& types);
/// Throws Fault::BadInput if an unfinished plan began a copy with this name, and its project is still on the site.
void requireNoUnfinishedCopy(Database& database, const ProjectTree& tree, const QString& parentId, const QString& name);
void addClosedProjectStep(StepTypes& types);
void addDeleteProjectStep(StepTypes& types);

} // namespace tw
