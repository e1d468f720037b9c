#pragma once

#include "services/access/model.h"
#include "services/cache/status.h"
#include "services/domain/report.h"

namespace tw {

// Access reviews. Each row has the time of the sync that it rests on, in `as_of`.

/// How old and how complete the data is that all reviews rest on.
Coverage accessCoverage(Database& database);
QList<const Stream*> accessStreams();

enum class Subjects { Users, Groups };

/// One row for each user or group, and each of the capabilities.
Report itemAccess(Database& database, const QString& itemId, const QStringList& capabilities,
                  Subjects subjects = Subjects::Users);
/// One row for each user or group, with a Verdict for each capability. Unless `everybody`, those who can do nothing are
/// left out.
Report accessGrid(Database& database, const QString& itemId, Subjects subjects, bool everybody);
/// One row for each user who can reach anything in or below the project.
Report projectAccess(Database& database, const QString& projectId, const QString& capability);
/// The rules that count for an item, a row for each grantee.
Report rulesReport(Database& database, const QString& itemId);
/// One row for each item. `subjectId` is a user or a group.
Report reachReport(Database& database, const QString& subjectId, const QString& capability, bool everything);
/// The items on which two users differ.
Report comparisonReport(Database& database, const QString& firstId, const QString& secondId, const QString& capability);
/// Who can see data from these lineage nodes, and through what.
Report dataAccessReport(Database& database, const QList<qint64>& roots);

} // namespace tw
