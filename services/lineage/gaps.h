#pragma once

#include "services/cache/database.h"

namespace tw {

/// Everything that keeps lineage from proving that a table or column is not read.
struct LineageGaps {
    /// The content that lineage does not know, which may read anything.
    QList<ItemRef> unindexed;
    QString caveat;
    bool incomplete = false;
};

/// Only the gap that content without lineage leaves.
LineageGaps unindexedContent(Database& database);
/// Set `needsFields` for an answer about columns.
LineageGaps lineageGaps(Database& database, bool needsFields);

} // namespace tw
