#pragma once

#include "services/access/rules.h"
#include "services/plans/plan.h"
#include "services/site.h"

namespace tw {

// Plans that change permission rules. An item whose rules are set elsewhere, by a lock or by its workbook's tabs, is
// Fault::BadInput.

/// Sets and unsets some rules, and leaves the others.
Task<Plan> planSetRules(Site* site, Record item, Rules change, std::stop_token stop);
/// Gives content its project's default rules, in place of its own.
Task<Plan> planResetRules(Site* site, QList<Record> items, std::stop_token stop);

Step setRulesStep(Database& database, const ItemRef& item, const QString& name, const Rules& current,
                  const Rules& change);
/// Replaces whatever the item has with rules that the journal kept.
Step restoreRulesStep(const QJsonValue& saved);
/// The item's rules after a step of either kind.
Rules rulesAfter(const Step& step, const Rules& current);

/// Those of a workbook's rules that a view can have.
Rules rulesForView(Rules rules);

} // namespace tw
