#pragma once

#include "services/site/site.h"

namespace tw {

/// Throws Fault::BadInput if the journalled plan was made on a different server from the one that the site is connected
/// to. A server that has only changed its address counts as the same.
Task<> requireOwnServer(Site* site, QString planId, std::stop_token stop);
/// Like `requireOwnServer`, for the access review of that name.
Task<> requireServerOfReview(Site* site, QString name, std::stop_token stop);

} // namespace tw
