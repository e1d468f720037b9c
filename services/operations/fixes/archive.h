#pragma once

#include "services/operations/common/operation.h"

namespace tw {

/// Tags workbooks and moves them to the project; those in a personal space, in Admin Insights or there already are left
/// out.
Plan planArchive(Database& database, const QList<Record>& workbooks, const Record& project, bool dropRefreshTasks);
/// For workbooks that the person chose. The command `archive` is the fix of the audit `stale`.
Operation archiveOperation();

} // namespace tw
