#pragma once

#include "services/cache/database.h"
#include "services/documents/document.h"
#include "services/domain/record.h"
#include "services/lineage/node.h"

namespace tw {

/// The lineage nodes that an item's file describes. If the Metadata API already has a table, a column, a published data
/// source or the item itself, the nodes link to that. A database is identified by its name alone, since files spell one
/// host in many ways.
QList<LineageNode> nodesOfFile(Database& database, const ItemRef& item, const QString& name, const Document& document);

} // namespace tw
