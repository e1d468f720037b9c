#pragma once

#include "services/site/site.h"
#include "services/transfer/batch.h"
#include "services/transfer/filesink.h"

namespace tw {

// Downloading workbooks, data sources and flows.

struct DownloadOptions {
    bool withExtract = true;
    std::optional<int> revision;
    /// Bytes for one item, items for several.
    OnProgress onProgress;
    Priority priority = Priority::Interactive;
    /// The file is saved only if it parses, and its checksums hold. Off for a caller that reads it next.
    bool isChecked = true;
};

/// Throws Fault::BadInput for a kind that has no file.
void requireFile(const Record& item);
/// `path` is a file, which is replaced, or a folder, in which nothing is.
Task<SavedFile> downloadItem(Session* session, Record item, QString path, DownloadOptions options,
                             std::stop_token stop);
/// For one of many, under a name that `paths` hands out.
Task<SavedFile> downloadInto(Session* session, Record item, QString folder, std::shared_ptr<FreshPaths> paths,
                             DownloadOptions options, std::stop_token stop);
/// Newest first: revision_number, published_at, publisher, current, deleted, size_bytes.
Task<Table> listRevisions(Session* session, Record item, std::stop_token stop);

} // namespace tw
