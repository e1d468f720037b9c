#pragma once

#include "services/plans/plan.h"

namespace tw {

bool isTaggable(const Stream& stream);

/// One step for each item. Each label is one tag, whatever it holds; one that Tableau cannot store is Fault::BadInput.
Plan planAddTags(const QList<Record>& items, const QStringList& labels);
Plan planRemoveTags(const QList<Record>& items, const QStringList& labels);

/// Only the steps that the items need, by their cached tags, to have all of `wanted` and none of `unwanted`.
Plan planRetag(const QList<Record>& items, const QStringList& wanted, const QStringList& unwanted);

/// `action` is "tag_add" or "tag_remove".
Step tagStep(const QString& action, const ItemRef& item, const QString& name, const QStringList& labels);

} // namespace tw
