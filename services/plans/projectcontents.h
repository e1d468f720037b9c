#pragma once

#include "services/access/projecttree.h"
#include "services/site.h"
#include "services/tableau/listing.h"

// What the server holds right now, for plans that must not rest on an old cache.
namespace tw {

/// The server's projects, corrected by what plans have just written and its list may not show yet.
Task<WholeList> readCurrentProjects(Site* site, std::stop_token stop);

/// What is in a project and all below it.
struct ProjectContents {
    QStringList ids;
    /// "2 projects, 14 workbooks"; empty if there is nothing.
    QString description;
    /// False if Tableau listed fewer rows than it counts, so there may be more.
    bool certain = true;
};

/// Reads whole lists, because a filter by project name can silently match nothing.
Task<ProjectContents> readProjectContents(Site* site, QString projectId, std::stop_token stop);

} // namespace tw
