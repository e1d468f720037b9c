#pragma once

#include "services/documents/document.h"
#include "services/site/site.h"

namespace tw {

/// What an overwrite changes in the item's file, in sentences.
struct OverwritePreview {
    QString difference;
    /// Names the workbooks that use a field which is about to go, and the sheets that go.
    QString warning;
};

/// If the item's file cannot be read, the warning says so.
Task<OverwritePreview> previewOverwrite(Site* site, Record item, Document after, std::stop_token stop);

} // namespace tw
