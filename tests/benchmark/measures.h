#pragma once

#include "tests/benchmark/bench.h"

namespace tw::benchmark {

// Each goes on with the cache that the one before it left.
void measureLists(Bench& bench);
void measureLineage(Bench& bench);
void measureAccess(Bench& bench);
void measureAudits(Bench& bench);
/// Adds made-up history to the cache, and leaves it there.
void measureToday(Bench& bench);
/// Deals the cached workbooks out to 2,000 people, and then puts the cache back.
void measureDrafts(Bench& bench);
void measureRuleEditor(const Bench& bench);
/// What a password change, a user import and a review read before they choose, with nothing changed.
void measureFreshReads(Bench& bench);
/// Reviews the whole site, and previews the copy of 50 projects. It makes those projects first, and deletes them
/// afterwards.
void measureTeams(Bench& bench);
/// Edits rules on the site, and undoes that.
void measureAccessChanges(Bench& bench);
/// How the time of a preview grows with its rows. It sends no write.
void measurePreviews(Bench& bench);
/// These change the site, and then put it back.
void measureMoves(Bench& bench);
/// Moves 100 workbooks to a copy of their data source, and deletes them. It undoes both.
void measureOverwrites(Bench& bench);
/// Overwrites the passwords of the login whose connections number nearest a thousand.
void measureConnections(Bench& bench);
void measureLargeFile(Bench& bench);
/// Compares and sorts made-up files, and exports 200 views.
void measureViewData(Bench& bench);

/// Of workbook and data source files that are plain XML.
void measureReading(const Bench& bench, const QStringList& paths);
void measureFileStream(Bench& bench);
/// Publishes a workbook of 1 GB, moves it to another data source, and deletes it.
void measureLargeRepoint(Bench& bench);

/// On a demo Server of its own, whatever the environment says.
void measureSites(const Bench::Options& options);

/// A figure that is compared between sizes.
struct ScaledFigure {
    QString title;
    double value;
    /// In times the figure of a site a tenth of the size.
    Target growth;
};
/// A first sync of everything, a quick one, and the window on their cache.
QList<ScaledFigure> measureScale(Bench& bench);
/// Exposure, the dictionary and duplicates, on a cache that has everything.
QList<ScaledFigure> measureStewardship(const Bench& bench);
/// Two made-up dbt builds, with as many models as the site has workbooks, up to 20,000.
ScaledFigure measureSchemaCheck(const Bench& bench);
/// The part of that which runs as a process of its own. `mode` is "tree", "rows", "first-sync" or "tour".
void driveWindow(const QString& folder, const QString& mode, const Bench::Options& options);
QString windowCachePath(const QString& folder);

} // namespace tw::benchmark
