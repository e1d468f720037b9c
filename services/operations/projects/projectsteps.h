#pragma once

#include "services/engine/steptypes.h"

// The steps that create and delete a project, each of which is the other's undo.
namespace tw {

/// What is in a project and all below it.
struct Holdings {
    /// Each comes after its parent.
    QList<Record> projects;
    QList<Record> content;
    /// With those that may be in it, where Tableau does not give their project. They have no file to back up.
    QList<Record> virtualConnections;
    /// False if Tableau listed fewer rows than it counts, so there may be more.
    bool certain = true;

    QStringList ids() const { return idsOf(projects + content + virtualConnections); }
    bool knowsWhereVirtualConnectionsAre() const;
    /// "2 projects, 14 workbooks".
    QString describe() const;
};

/// Reads whole lists, because a filter by project name can silently match nothing.
Task<Holdings> readHoldings(SharedReads* reads, QString projectId);

/// With `formerId`, it makes a deleted project again, and a namesake is a conflict.
Step createProjectStep(const Values& values, bool withSamples, const QString& formerId = {});
/// It is a conflict if the project holds anything but `contents`; without those, also if it may.
Step deleteProjectStep(const ItemRef& project, const QString& name, const std::optional<QStringList>& contents,
                       bool backsUp);

void addCreateProjectStep(StepTypes& types);
void addDeleteProjectStep(StepTypes& types);

} // namespace tw
