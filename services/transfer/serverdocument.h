#pragma once

#include "services/documents/document.h"
#include "services/transfer/download.h"

namespace tw {

inline const Kinds documentKinds{Kind::Workbook, Kind::Datasource};

/// `downloadItem` into a folder, for Tabwarden's own ends. It is noted, so that it does not pass for use.
Task<QString> downloadForOwnUse(Site* site, Record item, QString folder, DownloadOptions options, std::stop_token stop);

/// What the file of a workbook or data source says. It is downloaded without its extract, and not kept. One that is a
/// bare extract has no sources. Throws Fault::Refused if it cannot be read.
Task<Document> readServerDocument(Site* site, Record item, DownloadOptions options, std::stop_token stop);
/// The same for the current revision.
Task<Document> readServerDocument(Site* site, Record item, std::stop_token stop);
/// From the stream of files if that has read the item as it is cached, which saves a download.
Task<Document> storedOrServerDocument(Site* site, Record item, std::stop_token stop);
/// `readDocument`, off the calling thread.
Task<Document> documentOfFile(QString path);

} // namespace tw
