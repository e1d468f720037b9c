#pragma once

#include "services/engine/steprun.h"

namespace tw {

/// One step for each item. Each label is one tag, even if it has spaces or commas. Throws Fault::BadInput for a label
/// that Tableau cannot store.
Plan planAddTags(const QList<Record>& items, const QStringList& labels);
Plan planRemoveTags(const QList<Record>& items, const QStringList& labels);
/// Plans only the steps that the items need, judging by their cached tags, to have all of `wanted` and none of
/// `unwanted`.
Plan planRetag(const QList<Record>& items, const QStringList& wanted, const QStringList& unwanted);

Step addTagsStep(const ItemRef& item, const QString& name, const QStringList& labels);
/// Sends the requests that add and remove tags, for a step that does more than tagging.
Task<> sendTags(StepRun run, ItemRef item, QStringList added, QStringList removed);

} // namespace tw
