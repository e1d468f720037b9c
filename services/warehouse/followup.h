#pragma once

#include "services/cache/store.h"
#include "services/warehouse/changes.h"

// Telling owners what a warehouse change breaks, and seeing who has mended theirs.
namespace tw {

struct Breakages {
    /// The items that break or may break.
    QList<ItemRef> items;
    /// What happens to each, by its id.
    QHash<QString, QString> notes;
};

/// The same changes have the same name, in whatever order and file they come. It is also the occasion of a message
/// about them, because an owner who was told of other changes in the same words has not been told of these.
QString markNameOf(const WarehouseChanges& given);
/// `rows` are those of a `schemaCheckReport`.
Breakages breakagesIn(const Table& rows);
/// Keeps in the record that the owners of these items are about to be told of these changes.
void noteOwnersTold(Store& store, const WarehouseChanges& changes, const QList<ItemRef>& items);
/// One row for each item that these changes break or whose owner was told of them, and how it stands.
Report followUpReport(Database& database, const WarehouseChanges& changes);

} // namespace tw
