#pragma once

#include <QString>

namespace tw {

/// Scores how well the typed text matches a page or command. The score is 0 unless every typed word is found: at the
/// start of a word, as a synonym, or with one typing mistake. A match in `name` counts for more than one in `about`.
int commandScore(const QString& typed, const QString& name, const QString& about);

/// A score of at least this means that every typed word is in the name itself.
constexpr int scoreOfAName = 60;

} // namespace tw
