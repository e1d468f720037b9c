#pragma once

#include "services/access/model.h"
#include "services/audit/policy.h"
#include "services/reviews/review.h"

namespace tw {

/// Gives the lines of a new review their owner, last use, risk and keys, and says which only repeat their project's
/// defaults. Groups them by who is let in, with the risky, the new and the unused first. With `knowsUse` false, use is
/// left unknown.
QList<ReviewLine> prioritised(Database& database, const AccessModel& model, const Policy& policy, bool knowsUse,
                              QList<ReviewLine> lines);

} // namespace tw
