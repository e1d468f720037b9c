#pragma once

#include "services/engine/steprun.h"

namespace tw {

/// One step for each item. Each label is one tag, whatever it holds; one that Tableau cannot store is Fault::BadInput.
Plan planAddTags(const QList<Record>& items, const QStringList& labels);
Plan planRemoveTags(const QList<Record>& items, const QStringList& labels);
/// Only the steps that the items need, by their cached tags, to have all of `wanted` and none of `unwanted`.
Plan planRetag(const QList<Record>& items, const QStringList& wanted, const QStringList& unwanted);

Step addTagsStep(const ItemRef& item, const QString& name, const QStringList& labels);
/// Only the calls, for a step that does more than tag.
Task<> sendTags(StepRun run, ItemRef item, QStringList added, QStringList removed);

} // namespace tw
