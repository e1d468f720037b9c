#pragma once

#include "services/audit/audit.h"
#include "services/plans/plan.h"
#include "services/site.h"

namespace tw {

/// "Archive…"; empty for Fix::None.
QString fixLabel(Fix fix);
/// The stream from which the fix needs a target; null if it needs none.
const Stream* fixTarget(Fix fix);
QList<Record> itemsOf(Database& database, const QList<Finding>& findings);
/// Descriptions have no plan of this kind, since each needs its own text.
Task<Plan> planFix(Site* site, Fix fix, QList<Record> items, Record target, std::stop_token stop);

} // namespace tw
