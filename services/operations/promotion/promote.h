#pragma once

#include "services/domain/login.h"
#include "services/engine/plan.h"
#include "services/site/site.h"

namespace tw {

struct Promotion {
    /// Workbooks and data sources of the other site.
    QList<Record> items;
    /// What to call that site.
    QString sourceName;
    /// Of the target.
    Record project;
    bool overwrite = false;
    /// Each is "OLD=NEW".
    QStringList hostMaps;
    /// Whether a login that was embedded gets a step which embeds it again. None does, unless this is given.
    std::function<bool(const Login&)> embeds;
    /// The plan will only be shown, so no extract is downloaded.
    bool isOnlyShown = false;
};

/// Reads all that it needs of the source, in one go since the two may share a token, and signs out of that. The plan is
/// for the target. A name that is taken there is Fault::BadInput, unless it may be overwritten.
Task<Plan> planPromotion(Site* target, Site* source, Promotion what, std::stop_token stop);

} // namespace tw
