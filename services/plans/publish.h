#pragma once

#include "services/plans/plan.h"
#include "services/site.h"

namespace tw {

struct Publication {
    QString file;
    Record project;
    /// The file's, less its suffix, if empty.
    QString name;
    bool overwrite = false;
    bool showTabs = true;
};

/// Checks the file, and asks the server about the project and the name. A name that is taken is Fault::BadInput unless
/// it may be overwritten.
Task<Plan> planPublish(Site* site, Publication what, std::stop_token stop);

} // namespace tw
