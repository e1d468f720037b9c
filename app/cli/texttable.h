#pragma once

#include <QStringList>

#include <optional>

namespace tw::cli {

/// The width of stdout: COLUMNS, or else the terminal's. None if it is a file or a pipe.
std::optional<int> outputWidth();

/// Lays out rows in columns under their header. To fit `width`, long cells wrap over several lines. If that is not
/// enough, the item's id and then the last columns are left out, and a last line says so.
QStringList layOutTable(const QStringList& keys, const QStringList& labels, QList<QStringList> rows,
                        std::optional<int> width);

} // namespace tw::cli
