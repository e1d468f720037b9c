#pragma once

#include "services/access/model.h"
#include "services/cache/status.h"
#include "services/domain/report.h"

namespace tw {

// Reports on access. In each row, `as_of` is the time of the sync that the data comes from.

/// How old and how complete the data behind all access reports is.
Coverage accessCoverage(Database& database);
QList<const Stream*> accessStreams();

enum class Subjects { Users, Groups };

/// One row for each user or group, and each of the capabilities.
Report itemAccess(Database& database, const QString& itemId, const QStringList& capabilities,
                  Subjects subjects = Subjects::Users);
/// One row for each user or group, with a Verdict for each capability. Unless `everybody` is set, those who are denied
/// everything are left out.
/// With `only`, the name of a capability, it has that column alone.
Report accessGrid(Database& database, const QString& itemId, Subjects subjects, bool everybody,
                  const QString& only = {});
/// One row for each user who can reach anything in or below the project.
Report projectAccess(Database& database, const QString& projectId, const QString& capability);
/// The permission rules that apply to an item, with a row for each user or group.
Report rulesReport(Database& database, const QString& itemId);
/// The items that a user or group (`subjectId`) can reach, one row each. With `everything`, also those that are denied.
Report reachReport(Database& database, const QString& subjectId, const QString& capability, bool everything);
/// The items to which two users have different access.
Report comparisonReport(Database& database, const QString& firstId, const QString& secondId, const QString& capability);
/// Who can see data from these lineage nodes, and through which item.
Report dataAccessReport(Database& database, const QList<qint64>& roots);

} // namespace tw
