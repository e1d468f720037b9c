#pragma once

#include "services/engine/steptypes.h"

// Premises for deleting or overwriting the workbook, data source or flow that is the step's item.
namespace tw {

/// Nothing about it has changed since that time, and it has no revision later than that one.
std::shared_ptr<Premise> notChangedSince(const QString& time, qint64 revision);
/// It has no revision later than that one or, with 0, than that time.
std::shared_ptr<Premise> notRepublishedSince(const QString& time, qint64 revision = 0);

void addContentPremises(StepTypes& types);

} // namespace tw
