#pragma once

#include "services/cache/query.h"

// Saving what a table shows as a file that appears only when whole: xlsx or HTML if its name says so, else CSV. Each
// returns the number of rows.

namespace tw {

/// The header is the column keys, as in the CLI. A stream without one of them leaves its cell empty.
qint64 exportRecords(Database& database, const Query& query, const QStringList& keys, const QString& path);

/// A spreadsheet gets the note, with the date, on a second sheet.
qint64 exportTable(const Table& table, const QString& path, const QString& note = {});

QByteArray csvLine(const QVariantList& values);

} // namespace tw
