#pragma once

#include "services/cache/database.h"
#include "services/domain/kind.h"
#include "services/domain/report.h"
#include "services/domain/rules.h"

namespace tw {

/// By id, the names of users and groups that the cache lacks, such as those that a plan has yet to create.
using GranteeLabels = QHash<QString, QString>;

/// Describes a change of rules, such as "Allow View to Analysts."
QString describeRules(Database& database, Kind kind, const Rules& change, const GranteeLabels& others = {});
/// The same as a table with a row for each user or group, whose name is in the first column.
Table rulesAsTable(Database& database, Kind kind, const Rules& change, const GranteeLabels& others = {});

} // namespace tw
