#pragma once

#include "services/cache/database.h"
#include "services/engine/plan.h"

namespace tw {

Plan planDeleteTasks(const QList<Record>& tasks);
/// A job or an item stands for the refresh tasks of that item. Throws Fault::BadInput if there are none.
QList<Record> tasksOf(Database& database, const QList<Record>& selected);

} // namespace tw
