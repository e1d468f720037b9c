#pragma once

#include "services/cache/database.h"
#include "services/tableau/connection.h"
#include "services/warehouse/dbt.h"

namespace tw {

/// Saves a dbt YAML file with an exposure for each workbook that reads a table of the manifest, and reports them. If
/// Tableau knows none of those tables, the file is left alone and the report is incomplete.
Report saveExposures(Database& database, const DbtManifest& manifest, const Connection& connection,
                     const QString& path);

} // namespace tw
