#pragma once

#include "services/cache/query.h"

namespace tw {

// The index of searched text, which holds three characters at a time. Each stream has a range of its rowids.

/// With no parts, takes the row out of the index. The first part is its name.
void indexRow(Database& database, const RowKey& key, const QStringList& parts, bool isNew);
/// SQL for the numbers of the rows that hold the folded text. With `most`, only that many each of those that are named
/// so, those whose name starts so, and the others. `argument` binds a value, and gives the SQL for it.
QString searchHits(const Stream& stream, const QString& text, std::optional<qint64> most,
                   const std::function<QString(const QVariant&)>& argument);

} // namespace tw
