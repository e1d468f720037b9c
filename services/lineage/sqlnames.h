#pragma once

// Names as SQL writes them.

#include <QStringList>

namespace tw {

/// Splits "[db].[a.b].c" at the dots that are outside brackets and quotes, and takes those off.
QStringList splitName(const QString& name);

/// Every dotted name in a query, split and folded. Those in strings count, since a query may run one.
QList<QStringList> namesIn(const QString& sql);

/// The tables that a query or a script reads or writes, by their split names, less those that the query defines itself.
QList<QStringList> tablesIn(const QString& sql);

} // namespace tw
