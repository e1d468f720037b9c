#pragma once

// Addressing letters by the site as it is now. Each of these throws Fault::NotCurrent if Tableau cannot be asked, so
// that no mail goes to somebody who has left.

#include "services/notices/letters.h"
#include "services/sync/freshen.h"

namespace tw {

/// Users, projects, and who owns these items.
Task<Freshened> freshenRecipients(Site* site, QList<ItemRef> items, std::stop_token stop);
/// See `addressLetters`.
Task<Mailing> findRecipients(Site* site, QList<ItemRef> items, Recipients recipients, std::stop_token stop);
/// See `addressToUsers`.
Task<Mailing> findUsersToTell(Site* site, QList<ItemRef> users, std::stop_token stop);

} // namespace tw
