#pragma once

#include "services/engine/plan.h"
#include "services/site/site.h"

namespace tw {

/// Copies each subscription for this user, and deletes the original. A copy has a warning unless Tableau's current
/// permissions let the user view its content, or that content is within `gained`: the ids of the items that the same
/// plan makes theirs. Throws Fault::BadInput if the user is unlicensed.
Task<QList<Step>> giveSubscriptionsSteps(Site* site, QList<Record> subscriptions, Record user, QSet<QString> gained,
                                         std::stop_token stop);

} // namespace tw
