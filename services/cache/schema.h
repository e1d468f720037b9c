#pragma once

#include "services/cache/database.h"

#include <functional>

// The two files of a cache: creating, migrating, opening and repairing them.
namespace tw {

QString recordPathOf(const QString& mirrorPath);

/// Hears how many steps of upgrading an older cache are done. It is not called for a new or a current one.
using UpgradeProgress = std::function<void(qsizetype done, qsizetype total)>;

/// Creates or migrates both files. Files of a newer version or another program are refused untouched.
/// Returns a sentence for the person if a damaged mirror had to be set aside, else nothing.
QString prepareFiles(const QString& mirrorPath, const UpgradeProgress& onProgress);

/// Reads the whole file.
bool isMirrorSound(const QString& mirrorPath, const std::stop_token& stop);
/// Sets the mirror aside unless it is sound. Returns as `prepareFiles` does.
QString repairMirror(const QString& mirrorPath);

/// A connection with the record as `main` and the mirror as `mirror`. SQLite commits them in that order, so a crash
/// in between cannot leave a change in the mirror that the history lacks.
std::unique_ptr<Database> openFiles(const QString& mirrorPath);

/// Adds the documented views, one for each stream and lineage_edges, to this connection.
void createViews(Database& database);

} // namespace tw
