#pragma once

#include "services/cache/query.h"

// Saving what a table shows as a CSV file that appears only when whole. Each returns the number of rows.
namespace tw {

/// The header is the column keys, as in the CLI. A stream without one of them leaves its cell empty.
qint64 exportRecords(Database& database, const Query& query, const QStringList& keys, const QString& path);

qint64 exportTable(const Table& table, const QString& path);

QByteArray csvLine(const QVariantList& values);

} // namespace tw
