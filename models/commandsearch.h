#pragma once

#include <QString>

namespace tw {

/// How well what was typed describes a page or command. It is 0 unless each typed word is found: at the start of a
/// word, as another word for the same thing, or with a slip of the finger. The name counts for more than `about`.
int commandScore(const QString& typed, const QString& name, const QString& about);

/// A score from this on means that each typed word is in the name itself.
constexpr int scoreOfAName = 60;

} // namespace tw
