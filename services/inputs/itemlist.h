#pragma once

#include "services/inputs/inputs.h"
#include "services/sync/freshen.h"

namespace tw {

// One row of a saved answer, read as an item for a command to act on.

struct ListedItem {
    /// Has no stream if the kind exists only in lineage, such as a column.
    ItemRef item;
    QString version;
    /// True if an audit accepted or exempted the item, or has no verdict on it.
    bool isNoFinding = false;
    bool isKept = false;
    /// For an audit finding that the item is unused: when the audit found that.
    QString unusedAt;
};

/// Reads CSV, JSON, or every tab of a spreadsheet that has the columns kind and id; "-" is stdin. Throws
/// Fault::BadInput for a bad file and, with `needsIds`, for a row without an id.
QList<ListedItem> readItemList(const QString& path, bool needsIds = false);
/// Leaves out the rows on which an audit has no finding. Returns a sentence that counts them, if there are any.
QString removeNonFindings(QList<ListedItem>& rows);
/// The rows' items, leaving out the kinds that the cache does not list.
QList<ItemRef> itemsAmong(const QList<ListedItem>& rows);

struct ListedChoice {
    /// The items as Tableau has them now, each once.
    QList<ChosenItem> items;
    /// How many rows were left out, and why.
    QString leftOut;
    Freshened fresh;
};

Task<ListedChoice> chooseListed(Site* site, QList<ListedItem> rows, Kinds kinds, bool sparesKept, std::stop_token stop);

} // namespace tw
