#pragma once

#include "services/engine/plan.h"

namespace tw {

/// Makes a copy of each for this user, and deletes the old one. Throws Fault::BadInput if they cannot receive any.
QList<Step> giveSubscriptionsSteps(const QList<Record>& subscriptions, const Record& user);

} // namespace tw
