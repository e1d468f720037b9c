#pragma once

#include <QStringList>

#include <optional>

// What a connected app must be allowed for each call. Tableau refuses a call outside its scopes as if the session had
// ended.
namespace tw {

/// Those that the call needs, or nothing for a call that the table lacks. None for one that no scope allows, or that
/// any does. `path` is the whole path of its address.
std::optional<QStringList> scopesOfCall(const QString& method, const QString& path);
/// All that the calls need.
QStringList defaultScopes();

} // namespace tw
