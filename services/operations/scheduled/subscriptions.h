#pragma once

#include "services/engine/plan.h"

namespace tw {

/// Copies each subscription for this user, and deletes the original. Throws Fault::BadInput if the user is unlicensed.
QList<Step> giveSubscriptionsSteps(const QList<Record>& subscriptions, const Record& user);

} // namespace tw
