#pragma once

#include "services/support/replyshapes.h"
#include "services/tableau/session.h"

namespace tw {

/// A behaviour of Tableau that Tabwarden relies on, and that no documentation has confirmed.
struct Assumption {
    QString claim;
    /// Tests the claim, by reading only. Unset if reading cannot test it.
    std::function<Task<Remarks>(Session*, std::stop_token)> test;
};

QList<Assumption> unverifiedAssumptions();

} // namespace tw
