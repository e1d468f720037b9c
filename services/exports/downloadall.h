#pragma once

#include "services/transfer/download.h"

namespace tw {

/// Downloads the items. For a project, downloads everything that is now in and below it, into folders that match the
/// projects, and writes a manifest.
Task<Report> downloadAll(Site* site, QList<Record> items, QString folder, DownloadOptions options,
                         std::stop_token stop);

} // namespace tw
