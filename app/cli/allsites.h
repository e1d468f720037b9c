#pragma once

#include "app/cli/context.h"

namespace tw::cli {

inline const CliParameter allSitesFlag{"--all-sites",
                                       "Each site of the Server in turn; with no connection named, each profile",
                                       CliParameter::Takes::Nothing};

/// Runs `work` for each site whose cache is known. What it says and throws is marked with the site.
Exit onEachSite(Context& context, const Arguments& arguments, const std::function<Exit(Context& site)>& work);
/// Adds the columns `site` and `profile`.
Report withSiteColumns(Report rows, const Profile& profile);

/// Gives --all-sites to the commands that take it and are no questions.
QList<Command> withAllSites(QList<Command> commands);

/// Where another site's cache is when --cache is given.
QString cacheBeside(const QString& cache, const Connection& site);
/// With a connection named, the sites of its Server, as that has last listed them or, with `asksServer`, does now. With
/// none, each profile.
QList<KnownSite> allSitesOf(Context& context, const Arguments& arguments, bool asksServer);

} // namespace tw::cli
