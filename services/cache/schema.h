#pragma once

#include "services/cache/database.h"

#include <functional>

// Creating, migrating, opening and repairing the two files of a cache: the cache file ("mirror"), which a sync can
// rebuild, and the record file, which it cannot.
namespace tw {

QString recordPathOf(const QString& mirrorPath);

/// Called with the progress of upgrading an older cache. It is not called for a new or an up-to-date cache.
using UpgradeProgress = std::function<void(qsizetype done, qsizetype total)>;

/// Creates or migrates both files. Files from a newer version or another program are refused and left untouched.
/// Returns a message for the user if a damaged cache file had to be set aside, otherwise an empty text.
QString prepareFiles(const QString& mirrorPath, const UpgradeProgress& onProgress);

/// Checks the cache file for damage, which means reading all of it.
bool isMirrorSound(const QString& mirrorPath, const std::stop_token& stop);
/// Sets the cache file aside if it is damaged. Returns the same message as `prepareFiles`.
QString repairMirror(const QString& mirrorPath);

/// Opens a connection with the record file as `main` and the cache file as `mirror`. SQLite commits them in that order,
/// so a crash in between cannot leave a change in the cache that the history lacks.
std::unique_ptr<Database> openFiles(const QString& mirrorPath);

/// Adds the documented views, one for each stream and lineage_edges, to this connection.
void createViews(Database& database);

} // namespace tw
