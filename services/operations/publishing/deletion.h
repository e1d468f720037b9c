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

// Premises about the step's item.

/// Nothing about it has changed since that time, and it has no revision later than that one.
std::shared_ptr<Premise> notChangedSince(const QString& time, qint64 revision);
/// It has no revision later than that one or, with 0, than that time.
std::shared_ptr<Premise> notRepublishedSince(const QString& time, qint64 revision = 0);
/// No subscription, custom view or task would be deleted with it.
std::shared_ptr<Premise> nothingAttached();
/// No workbook reads this data source. It is quick only for one that was made lately.
std::shared_ptr<Premise> noReaderSinceMade();

} // namespace tw
