#pragma once

#include "app/cli/context.h"

namespace tw::cli {

inline const CliParameter allSitesFlag{
    "--all-sites", "Run on each site of the Server in turn or, if no connection is named, on each profile",
    CliParameter::Takes::Nothing};

/// Throws if both the option and --all-sites were given.
void requireOneSite(const Arguments& arguments, const QString& option);
/// Runs `work` for each site whose cache is known. Its messages and errors are prefixed with the site.
Exit onEachSite(Context& context, const Arguments& arguments, const std::function<Exit(Context& site)>& work);
/// Adds the columns `site` and `profile`.
Report withSiteColumns(Report rows, const Profile& profile);

/// Adds --all-sites to the commands that accept it and are not questions.
QList<Command> withAllSites(QList<Command> commands);

/// If a connection is named, the sites of its Server: from the saved list or, with `asksServer`, from the server.
/// Otherwise, each profile.
QList<KnownSite> allSitesOf(Context& context, const Arguments& arguments, bool asksServer);

/// The site of --from or of the TABWARDEN_FROM_ variables, which is never written to.
KnownSite otherSiteOf(Context& context, const Arguments& arguments);

} // namespace tw::cli
