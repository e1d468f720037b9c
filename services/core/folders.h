#pragma once

#include <QString>

// Where the user's own files are: in TABWARDEN_HOME if that is set, else where the system keeps such things.
namespace tw {

/// For profiles and settings.
QString configFolder();
/// For caches.
QString dataFolder();

} // namespace tw
