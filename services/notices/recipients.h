#pragma once

// Addresses letters using the site as it is now. Each function throws Fault::NotCurrent if Tableau cannot be asked, so
// that no email goes to somebody who has left.

#include "services/notices/letters.h"
#include "services/sync/freshen.h"

namespace tw {

/// Reads the users, the projects and the owners of these items into the cache again.
Task<Freshened> freshenRecipients(Site* site, QList<ItemRef> items, std::stop_token stop);
/// See `addressLetters`.
Task<Mailing> findRecipients(Site* site, QList<ItemRef> items, Recipients recipients, std::stop_token stop);
/// See `addressToUsers`.
Task<Mailing> findUsersToTell(Site* site, QList<ItemRef> users, std::stop_token stop);

} // namespace tw
