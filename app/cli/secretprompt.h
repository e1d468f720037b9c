#pragma once

#include <QString>

namespace tw::cli {

/// Reads one line from stdin. On a terminal it asks first, and does not show what is typed.
QString readSecret(const QString& prompt);

} // namespace tw::cli
