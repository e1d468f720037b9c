#pragma once

#include "services/cache/database.h"
#include "services/engine/plan.h"

namespace tw {

Plan planDeleteTasks(const QList<Record>& tasks);
/// The refresh tasks for a selection. A job or an item stands for that item's tasks. Throws Fault::BadInput if there
/// are none.
QList<Record> tasksOf(Database& database, const QList<Record>& selected);

} // namespace tw
