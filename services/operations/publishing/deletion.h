#pragma once

#include "services/engine/steptypes.h"

namespace tw {

/// Saves workbooks, data sources or flows beside the cache, with their inventories, and then deletes them. The undo
/// publishes those files.
Plan planDeleteContent(QList<Record> items);

struct DeletionTerms {
    /// If this is not empty, the item's `versionOf` must equal it.
    QString version;
    /// For an item that a plan created: the keys of the belongings that the plan gave it. Any other belonging was added
    /// by someone else.
    std::optional<QStringList> ownKeys;
    /// The item is a data source, so the step waits for the earlier steps, which may delete the workbooks that read it.
    bool followsWorkbooks = false;
};
Step deleteContentStep(const ItemRef& item, const QString& name, const DeletionTerms& terms);
/// The warning about what no backup holds, and so no undo restores.
QString neverRestored();

struct Backup;
/// The backup that a deletion step from the plan history saved. Null for any other step.
const Backup* backupOf(const Step& step);

} // namespace tw
