#pragma once

#include <QStringList>

#include <optional>

// The scopes that a connected app needs for each call. Tableau refuses a call outside the app's scopes as if the
// session had ended.
namespace tw {

/// The scopes that a call needs. Returns nothing if the call is not in the table, and an empty list if no scope allows
/// it or any scope does. `path` is the whole path of the call's URL.
std::optional<QStringList> scopesOfCall(const QString& method, const QString& path);
/// Every scope that any of Tabwarden's calls needs.
QStringList defaultScopes();

} // namespace tw
