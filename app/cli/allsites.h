#pragma once

#include "app/cli/context.h"

namespace tw::cli {

/// Gives --all-sites to the commands that take it.
QList<Command> withAllSites(QList<Command> commands);

/// Where another site's cache is when --cache is given.
QString cacheBeside(const QString& cache, const Connection& site);
/// With a connection named, the sites of its Server, as that has last listed them or, with `asksServer`, does now. With
/// none, each profile.
QList<KnownSite> allSitesOf(Context& context, const Arguments& arguments, bool asksServer);

} // namespace tw::cli
