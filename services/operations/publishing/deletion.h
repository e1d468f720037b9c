#pragma once

#include "services/engine/steptypes.h"

namespace tw {

/// Saves workbooks, data sources or flows beside the cache, with their inventories, and then deletes them. The undo
/// publishes those files.
Plan planDeleteContent(QList<Record> items);

struct DeletionTerms {
    /// If it is not empty, the item must have this `versionOf`.
    QString version;
    /// For an item that a plan has made: the keys of what that plan gave it. Anything else is somebody's work.
    std::optional<QStringList> ownKeys;
    /// It is a data source, and waits for the earlier steps, which may delete its readers.
    bool followsWorkbooks = false;
};
Step deleteContentStep(const ItemRef& item, const QString& name, const DeletionTerms& terms);
/// The warning about what no inventory holds.
QString neverRestored();

struct Backup;
/// What a journalled step of that sort saved. Null for any other step.
const Backup* backupOf(const Step& step);

} // namespace tw
