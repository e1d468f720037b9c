#pragma once

#include "services/core/async.h"
#include "services/domain/report.h"
#include "services/lineage/scope.h"
#include "services/tableau/connection.h"

namespace tw {

// The Castor-style catalog: a JSON file for each kind of asset, named by the time of the export.

/// Writes the catalog from the cache. The report has a row for each file: file, asset, row_count.
Report exportCatalog(Database& database, const QString& folder, LineageScope scope);
/// Posts each file of an `exportCatalog` report to a URL below `address`.
Task<> uploadCatalog(Report files, QUrl address, QString token, Route route, std::stop_token stop);
/// From TABWARDEN_UPLOAD_TOKEN. Throws Fault::BadInput if there is none.
QString uploadToken();

} // namespace tw
