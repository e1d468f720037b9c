#pragma once

#include "tests/benchmark/bench.h"

namespace tw::benchmark {

// Each goes on with the cache that the one before it left.
void measureLists(Bench& bench);
void measureLineage(Bench& bench);
void measureAccess(Bench& bench);
void measureAudits(Bench& bench);
/// How the time of a preview grows with its rows. It sends no write.
void measurePreviews(Bench& bench);
/// These change the site, and then put it back.
void measureMoves(Bench& bench);
void measureLargeFile(Bench& bench);

/// A first sync of everything, and the window on its cache. Returns the figures to compare between sizes, by title.
QMap<QString, double> measureScale(Bench& bench);
/// The part of that which runs as a process of its own. `mode` is "tree", "rows", "first-sync" or "tour".
void driveWindow(const QString& folder, const QString& mode);
QString windowCachePath(const QString& folder);

} // namespace tw::benchmark
