#pragma once

#include "services/engine/sharedreads.h"

namespace tw {

/// What reads a published data source now.
struct Readers {
    /// Workbooks and flows. For flows, and for workbooks that this account may not see, only the name is known.
    QList<Record> items;
    /// Why there may be more readers. Empty if the list is complete.
    QString doubt;
};

/// Asks the Metadata API for the readers. That API lags and may be turned off, so this also opens the files of recently
/// published workbooks, and of workbooks that only the cache lists as readers.
Task<Readers> findReaders(Site* site, SharedReads* reads, Record source, std::stop_token stop);

} // namespace tw
