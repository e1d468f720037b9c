#pragma once

// Parsing the names in SQL text.

#include <QStringList>

namespace tw {

/// Splits "[db].[a.b].c" at the dots that are outside brackets and quotes, and removes the brackets and quotes.
QStringList splitName(const QString& name);

/// Every dotted name in a query, split and case-folded. Names inside strings count too, since a query may execute a
/// string.
QList<QStringList> namesIn(const QString& sql);

/// The split names of the tables that a query or script reads or writes, except those that it defines itself.
QList<QStringList> tablesIn(const QString& sql);

} // namespace tw
