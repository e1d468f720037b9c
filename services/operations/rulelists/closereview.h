#pragma once

#include "services/engine/plan.h"
#include "services/site/site.h"

namespace tw {

/// Takes away the capabilities that were revoked, and leaves denials and whatever was granted since. Throws
/// Fault::BadInput while a line is undecided, or if the folder cannot take the evidence.
Task<Plan> planRevocations(Site* site, QString review, QString folder, std::stop_token stop);
/// After that plan: writes the evidence, and closes the review. Throws Fault::Conflict if the cache still shows
/// something that was revoked.
Task<> closeReview(Site* site, QString review, QString folder);

} // namespace tw
