#pragma once

#include "services/inputs/inputs.h"
#include "services/sync/freshen.h"

namespace tw {

// The rows of a saved answer, as the items that a command acts on.

struct ListedItem {
    /// Without a stream for a kind that only lineage has, such as a column.
    ItemRef item;
    QString version;
    /// An audit accepted it, or has no verdict on it.
    bool isNoFinding = false;
    bool isKept = false;
    /// For a finding that it is not used: when the audit saw that.
    QString unusedAt;
};

/// From CSV, JSON, or every sheet of a spreadsheet that has the columns kind and id; "-" is stdin. Throws
/// Fault::BadInput; with `needsIds`, also for a row without one.
QList<ListedItem> readItemList(const QString& path, bool needsIds = false);
/// Those of a kind that the cache lists.
QList<ItemRef> itemsAmong(const QList<ListedItem>& rows);

struct ListedChoice {
    /// Each once, as Tableau has them now.
    QList<ChosenItem> items;
    /// How many rows were left out, and why.
    QString leftOut;
    Freshened fresh;
};

Task<ListedChoice> chooseListed(Site* site, QList<ListedItem> rows, Kinds kinds, bool sparesKept, std::stop_token stop);

} // namespace tw
