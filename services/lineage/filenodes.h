#pragma once

#include "services/cache/database.h"
#include "services/documents/document.h"
#include "services/domain/record.h"
#include "services/lineage/node.h"

namespace tw {

/// The lineage that an item's file describes. Where the Metadata API has a table, a column, a published source or the
/// item itself, the nodes are linked to that. A database goes by its name alone, since files spell one host in many
/// ways.
QList<LineageNode> nodesOfFile(Database& database, const ItemRef& item, const QString& name, const Document& document);

} // namespace tw
