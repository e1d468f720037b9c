#pragma once

#include "services/audit/policy.h"
#include "services/sync/sync.h"

namespace tw {

/// Syncs, and then works out from what has changed what needs attention. Whatever a sync by `syncSite` alone has seen
/// is looked at by the next review. With a policy, the audits look for new findings too: after a sync of everything,
/// and after a quick sync at most once an hour.
Task<QList<StreamStatus>> syncAndReview(Site* site, SyncOptions sync, std::optional<Policy> policy,
                                        std::stop_token stop);

} // namespace tw
