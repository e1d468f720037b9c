#pragma once

#include "services/engine/plan.h"

namespace tw {

Plan planDeleteTasks(const QList<Record>& tasks);

} // namespace tw
