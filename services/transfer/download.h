#pragma once

#include "services/site/site.h"
#include "services/transfer/batch.h"

namespace tw {

// Downloading workbooks, data sources and flows.

struct DownloadOptions {
    bool withExtract = true;
    std::optional<int> revision;
    /// Bytes for one item, items for several.
    OnProgress onProgress;
    Priority priority = Priority::Interactive;
};

/// Throws Fault::BadInput for a kind that has no file.
void requireFile(const Record& item);
/// `path` is a file, which is replaced, or a folder, in which nothing is.
Task<SavedFile> downloadItem(Session* session, Record item, QString path, DownloadOptions options,
                             std::stop_token stop);
/// A project stands for all that the cache has in and below it, saved in folders like the projects', with a manifest.
Task<Report> downloadAll(Site* site, QList<Record> items, QString folder, DownloadOptions options,
                         std::stop_token stop);
/// Newest first: revision_number, published_at, publisher, current, deleted, size_bytes.
Task<Table> listRevisions(Session* session, Record item, std::stop_token stop);

} // namespace tw
