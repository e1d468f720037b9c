#pragma once

#include "services/engine/plan.h"
#include "services/site/site.h"

// Plans that change permission rules. An item whose rules are set elsewhere, by a lock or by its workbook's tabs, is
// Fault::BadInput.
namespace tw {

/// Sets and unsets some rules, and leaves the others.
Task<Plan> planSetRules(Site* site, Record item, Rules change, std::stop_token stop);
/// Gives content the default rules that its project has now, in place of its own.
Task<Plan> planResetRules(Site* site, QList<Record> items, std::stop_token stop);

} // namespace tw
