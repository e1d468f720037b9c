#pragma once

#include "services/cache/database.h"
#include "services/plans/plan.h"

namespace tw {

/// Saves a workbook, data source or flow beside the cache, with its owner, tags and rules, and then deletes it. Its
/// undo publishes that.
Step deleteContentStep(const Record& item);
Plan planDeleteContent(const QList<Record>& items);
/// Tags workbooks and moves them to the project; those in a personal space, in Admin Insights or there already are left
/// out.
Plan planArchive(Database& database, const QList<Record>& workbooks, const Record& project, bool dropRefreshTasks);

} // namespace tw
