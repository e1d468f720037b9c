#pragma once

#include "services/cache/builtinitems.h"
#include "services/operations/common/operation.h"
#include "services/operations/content/edit.h"

namespace tw {

/// The steps that put workbooks in an archive project.
class ArchivePlanner {
public:
    struct Options {
        bool dropsRefreshes = false;
        /// A name that is taken in the archive gets a suffix. Otherwise Tableau refuses that move.
        bool addsSuffix = false;
    };

    ArchivePlanner(Database& database, QString projectId, Options options);

    /// Not those in a personal space, in Admin Insights or in the archive already.
    bool takes(const Record& workbook) const;
    Step moveStep(const Record& workbook);
    /// None unless the options say so.
    QList<Step> dropRefreshSteps(const Record& workbook) const;

private:
    QString freeNameFor(const Record& workbook);

    QString m_projectId;
    Options m_options;
    BuiltInProjects m_builtIn;
    EditPlanner m_edits;
    QMultiHash<QString, Record> m_tasks;
    QSet<QString> m_takenNames;
};

/// Tags the workbooks that the planner takes, and moves them to the project.
Plan planArchive(Database& database, const QList<Record>& workbooks, const Record& project,
                 ArchivePlanner::Options options);
Input<Record> archiveParameter(Operation& operation);
Input<bool> dropRefreshesParameter(Operation& operation);
/// For workbooks that the person chose. The command `archive` is the fix of the audit `stale`.
Operation archiveOperation();

} // namespace tw
