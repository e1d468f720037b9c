#pragma once

#include "services/support/replyshapes.h"
#include "services/tableau/session.h"

namespace tw {

/// Something that Tabwarden relies on, and that no source has confirmed.
struct Assumption {
    QString claim;
    /// Only reads. Unset where reading cannot tell.
    std::function<Task<Remarks>(Session*, std::stop_token)> test;
};

QList<Assumption> unverifiedAssumptions();

} // namespace tw
