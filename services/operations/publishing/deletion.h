#pragma once

#include "services/engine/steptypes.h"

namespace tw {

/// Saves workbooks, data sources or flows beside the cache, with their owner, tags and rules, and then deletes them.
/// The undo publishes those files.
Plan planDeleteContent(const QList<Record>& items);
/// It is a conflict unless the item has that `versionOf`, if one is given.
Step deleteContentStep(const ItemRef& item, const QString& name, const QString& version);

struct Backup;
/// What a journalled step of that sort saved. Null for any other step.
const Backup* backupOf(const Step& step);

} // namespace tw
