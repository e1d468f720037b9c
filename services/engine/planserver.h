#pragma once

#include "services/site/site.h"

namespace tw {

/// Throws Fault::BadInput if the journalled plan was made on another server than the site's, unless that has only
/// changed its address.
Task<> requireOwnServer(Site* site, QString planId, std::stop_token stop);
/// The same for the access review of that name.
Task<> requireServerOfReview(Site* site, QString name, std::stop_token stop);

} // namespace tw
