#pragma once

#include "services/cache/database.h"

namespace tw {

/// An answer worked out from the cache, as both fronts show it.
struct Report {
    Table table;
    /// The columns for a person; exports have them all.
    QStringList brief;
    /// The answer in a sentence.
    QString summary;
    /// How old it is, and what it may lack.
    QString caveat;
    bool incomplete = false;
};

} // namespace tw
