#pragma once

#include "services/operations/inventory/inventory.h"

namespace tw {

/// The state of an inventory while it is being read.
struct Stocktaking {
    StepRun run;
    Record item;
    Extent extent{};
    Inventory inventory;
    /// The item's views, if it is a workbook.
    QList<Record> views;
};

/// One type of belonging, such as refresh tasks. Any part in `inventoryParts` is previewed, saved and put back by every
/// operation that takes an inventory.
struct InventoryPart {
    QString name;
    /// The part's name for use in a sentence, such as "refresh tasks".
    QString plural;
    Kinds holders;
    /// Whether a preview names each belonging of this part. Other parts are only saved and put back.
    bool isPreviewed = false;
    /// Reads the part's belongings, and adds them to the inventory.
    Task<> (*read)(Stocktaking*) = nullptr;
    /// Builds the step that recreates one belonging. Null if Tableau has no call for that.
    Step (*putBack)(Database&, const ItemRef& holder, const QString& holderName, const Belonging&) = nullptr;
};

/// All the parts, in the order in which they are put back.
const QList<InventoryPart>& inventoryParts();
/// Throws Fault::BadInput for a name that this version does not know.
const InventoryPart& partNamed(const QString& name);

} // namespace tw
