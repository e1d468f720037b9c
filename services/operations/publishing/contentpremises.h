#pragma once

#include "services/engine/steptypes.h"

// The checks made before deleting or overwriting the step's workbook, data source or flow.
namespace tw {

/// Checks that the item has not changed in any way since `time`, and has no revision later than `revision`.
std::shared_ptr<Premise> notChangedSince(const QString& time, qint64 revision);
/// Checks that the item has no revision later than `revision` or, if that is 0, none published after `time`.
std::shared_ptr<Premise> notRepublishedSince(const QString& time, qint64 revision = 0);

void addContentPremises(StepTypes& types);

} // namespace tw
