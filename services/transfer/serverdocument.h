#pragma once

#include "services/documents/document.h"
#include "services/transfer/download.h"

namespace tw {

inline const Kinds documentKinds{Kind::Workbook, Kind::Datasource};

/// Downloads an item into a folder for Tabwarden's own purposes. The download is recorded, so that it is not counted as
/// use of the item.
Task<QString> downloadForOwnUse(Site* site, Record item, QString folder, DownloadOptions options, std::stop_token stop);

/// Downloads and parses the file of a workbook or data source. The file is downloaded without its extract, and is not
/// kept. A bare extract gives a Document with no sources. Throws Fault::Refused if the file cannot be read.
Task<Document> readServerDocument(Site* site, Record item, DownloadOptions options, std::stop_token stop);
/// An overload for the current revision.
Task<Document> readServerDocument(Site* site, Record item, std::stop_token stop);
/// Uses the document from the "files" stream if that was read from the item's cached version. Otherwise downloads the
/// file.
Task<Document> storedOrServerDocument(Site* site, Record item, std::stop_token stop);
/// `readDocument`, off the calling thread.
Task<Document> documentOfFile(QString path);

} // namespace tw
