#pragma once

#include <QString>

// The folders for the user's own files: under TABWARDEN_HOME if that is set, otherwise in the system's standard
// locations.
namespace tw {

/// For profiles and settings.
QString configFolder();
/// For caches.
QString dataFolder();

} // namespace tw
