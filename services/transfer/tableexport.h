#pragma once

#include "services/cache/query.h"

// Saving a table as a file that appears only once it is complete: xlsx or HTML if the name ends so, otherwise CSV. Each
// function returns the number of rows.

namespace tw {

/// The header has the column keys, as in the CLI. A record whose stream lacks a column has an empty cell there.
qint64 exportRecords(Database& database, const Query& query, const QStringList& keys, const QString& path);

/// An xlsx file gets the note, with the date, on a second tab.
qint64 exportTable(const Table& table, const QString& path, const QString& note = {});

bool isHtmlFile(const QString& path);
QByteArray csvLine(const QVariantList& values);

} // namespace tw
