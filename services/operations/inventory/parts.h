#pragma once

#include "services/operations/inventory/inventory.h"

namespace tw {

/// An inventory while it is taken.
struct Stocktaking {
    StepRun run;
    Record item;
    Extent extent{};
    Inventory inventory;
    /// Of a workbook.
    QList<Record> views;
};

/// One sort of thing that hangs on items. A part that is listed here is previewed, saved and put back everywhere.
struct InventoryPart {
    QString name;
    /// In a sentence: "refresh tasks".
    QString plural;
    Kinds holders;
    /// A preview names each of them. The others are only saved and put back.
    bool isPreviewed = false;
    /// Adds them to the inventory.
    Task<> (*read)(Stocktaking*) = nullptr;
    /// Null if Tableau has no call that makes one.
    Step (*putBack)(Database&, const ItemRef& holder, const QString& holderName, const Belonging&) = nullptr;
};

/// In the order in which they are put back.
const QList<InventoryPart>& inventoryParts();
/// Throws Fault::BadInput for one that this version does not know.
const InventoryPart& partNamed(const QString& name);

} // namespace tw
