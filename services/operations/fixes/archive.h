#pragma once

#include "services/cache/builtinitems.h"
#include "services/operations/common/operation.h"
#include "services/operations/content/edit.h"

namespace tw {

/// Builds the steps that move workbooks to an archive project.
class ArchivePlanner {
public:
    struct Options {
        bool dropsRefreshes = false;
        /// A name that is taken in the archive gets a suffix. Otherwise Tableau refuses that move.
        bool addsSuffix = false;
    };

    ArchivePlanner(Database& database, QString projectId, Options options);

    /// Whether the workbook can be archived: it is not in a personal space, in Admin Insights or in the archive
    /// already.
    bool takes(const Record& workbook) const;
    Step moveStep(const Record& workbook);
    /// The steps that delete the workbook's refresh tasks. Empty unless `dropsRefreshes` is set.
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

/// Plans to tag the workbooks that `ArchivePlanner::takes`, and to move them to the project.
Plan planArchive(Database& database, const QList<Record>& workbooks, const Record& project,
                 ArchivePlanner::Options options);
Input<Record> archiveParameter(Operation& operation);
Input<bool> dropRefreshesParameter(Operation& operation);
/// The operation that archives workbooks which the person chose. The command `archive` is instead the fix for the audit
/// `stale`.
Operation archiveOperation();

} // namespace tw
