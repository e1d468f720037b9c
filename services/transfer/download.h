#pragma once

#include "services/site/site.h"
#include "services/transfer/batch.h"
#include "services/transfer/filesink.h"

namespace tw {

// Downloading workbooks, data sources and flows.

struct DownloadOptions {
    bool withExtract = true;
    std::optional<int> revision;
    /// Reports bytes when downloading one item, and items when downloading several.
    OnProgress onProgress;
    Priority priority = Priority::Interactive;
    /// If true, the file is saved only if it parses and its checksums are correct. Turn it off if the caller parses the
    /// file next anyway.
    bool isChecked = true;
};

/// Throws Fault::BadInput for a kind that has no file.
void requireFile(const Record& item);
/// If `path` is a file, it is replaced. If it is a folder, the download gets a new name in it and replaces nothing.
Task<SavedFile> downloadItem(Session* session, Record item, QString path, DownloadOptions options,
                             std::stop_token stop);
/// Downloads one of many items into a folder, under a name from `paths`.
Task<SavedFile> downloadInto(Session* session, Record item, QString folder, std::shared_ptr<FreshPaths> paths,
                             DownloadOptions options, std::stop_token stop);
/// Newest first: revision_number, published_at, publisher, current, deleted, size_bytes.
Task<Table> listRevisions(Session* session, Record item, std::stop_token stop);

} // namespace tw
