#pragma once

#include <QString>

namespace tw {

/// What a spreadsheet may have done by itself to a cell that held `original`.
enum class Retyping {
    None,        ///< Any difference is the person's own.
    Whole,       ///< It accounts for the whole difference: 007 has become 7, 2024-01 Jan-24, or 売上 ??.
    LostLetters, ///< Letters have become question marks, and there are other differences too.
};

Retyping retypingOf(const QString& cell, const QString& original);

} // namespace tw
