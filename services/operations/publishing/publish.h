#pragma once

#include "services/engine/plan.h"
#include "services/site/site.h"

namespace tw {

struct Publication {
    QString file;
    Record project;
    /// The file's, less its suffix, if empty.
    QString name;
    bool overwrite = false;
    /// For a new workbook. One that is overwritten keeps its setting.
    bool showTabs = true;
    QStringList hiddenSheets;
    /// Those that are hidden in the workbook that is overwritten, and are to show.
    QStringList shownSheets;
    bool skipConnectionCheck = false;
    /// A database login to embed.
    QString databaseUser;
    QString databaseHost;
    QString databasePassword;
};

/// Checks the file, and asks the server about the project and the name. A name that is taken is Fault::BadInput unless
/// it may be overwritten.
Task<Plan> planPublish(Site* site, Publication what, std::stop_token stop);

} // namespace tw
