#pragma once

#include "services/engine/steptypes.h"

// Premises for deleting or overwriting the workbook, data source or flow that is the step's item.
namespace tw {

/// Nothing about it has changed since that time, and it has no revision later than that one.
std::shared_ptr<Premise> notChangedSince(const QString& time, qint64 revision);
/// It has no revision later than that one or, with 0, than that time.
std::shared_ptr<Premise> notRepublishedSince(const QString& time, qint64 revision = 0);
/// No subscription, custom view or task would be deleted with it.
std::shared_ptr<Premise> nothingAttached();
/// No workbook reads this data source. It is quick only for one that was made lately.
std::shared_ptr<Premise> noReaderSinceMade();

void addContentPremises(StepTypes& types);

} // namespace tw
