#pragma once

#include "services/cache/store.h"

namespace tw {

/// Stores the list of one workbook's views, which names neither their workbook, project nor owner, and removes the
/// views that it lacks. `written` if a plan brought that about; if not, views that are there already stay as they are.
void putViews(Store& store, const Record& workbook, const QList<Record>& views, bool written);

} // namespace tw
