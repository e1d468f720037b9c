#pragma once

#include "services/cache/query.h"

namespace tw {

// The trigram index of searchable text. Each stream has its own range of rowids in it.

/// Indexes a row's texts, of which the first is its name. With no `parts`, removes the row from the index.
void indexRow(Database& database, const RowKey& key, const QStringList& parts, bool isNew);
/// Makes the lineage nodes that have this name findable by it. A site repeats the names of its fields in thousands of
/// workbooks, so each is indexed once, and a field needs an entry of its own only if it has a formula or a description.
void indexLineageName(Database& database, const QString& name);
/// Removes the names that no lineage node has any more.
void forgetUnusedLineageNames(Database& database);
/// SQL for the numbers of the rows that contain the folded text. With `most`, it gives at most that many from each of
/// three groups: exact names, names that start with the text, and other matches. `argument` binds a value and returns
/// its placeholder.
QString searchHits(const Stream& stream, const QString& text, std::optional<qint64> most,
                   const std::function<QString(const QVariant&)>& argument);

} // namespace tw
