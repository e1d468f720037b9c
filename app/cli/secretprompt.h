#pragma once

#include <QString>

namespace tw::cli {

/// Reads one line from stdin. On a terminal it shows the prompt first, and hides what is typed.
QString readSecret(const QString& prompt);

} // namespace tw::cli
