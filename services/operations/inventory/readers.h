#pragma once

#include "services/engine/sharedreads.h"

namespace tw {

/// What reads a published data source now.
struct Readers {
    /// Workbooks and flows. Of flows, and of workbooks that this account may not see, only the name is known.
    QList<Record> items;
    /// Why there may be more. Empty if there are not.
    QString doubt;
};

/// Asks the Metadata API. That lags and may be off, so the files are read of the workbooks that were published lately,
/// and of those that only the cache names.
Task<Readers> findReaders(Site* site, SharedReads* reads, Record source, std::stop_token stop);

} // namespace tw
