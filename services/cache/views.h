#pragma once

#include "services/cache/store.h"

namespace tw {

/// Stores a workbook's views and removes its cached views that are not in the list. Tableau's list omits the workbook,
/// project and owner, so they are taken from `workbook`. `written` is true if a plan changed the views; otherwise views
/// that are already cached are left unchanged.
void putViews(Store& store, const Record& workbook, const QList<Record>& views, bool written);

} // namespace tw
