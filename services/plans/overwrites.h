#pragma once

#include "services/plans/action.h"

#include <QJsonArray>

namespace tw {

// Reading, for the journal, the rules that a step is about to destroy.

/// Those that a move or a lock will overwrite, as the server has them now. Each is what `restoreRulesStep` takes.
Task<QJsonArray> readRulesAtRisk(StepCall call, Record current);
/// Likewise those of these items, and of their views where tabs are hidden.
Task<QJsonArray> readRulesOf(StepCall call, QList<Record> items);

} // namespace tw
