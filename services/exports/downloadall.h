#pragma once

#include "services/transfer/download.h"

namespace tw {

/// A project stands for all that is in and below it now, saved in folders like the projects', with a manifest.
Task<Report> downloadAll(Site* site, QList<Record> items, QString folder, DownloadOptions options,
                         std::stop_token stop);

} // namespace tw
