#pragma once

#include "services/engine/plan.h"

// Labels such as Deprecated, on data sources, flows and tables.
namespace tw {

/// Returns the step that gives the item back a label that it had. The step is a conflict if the item now has another
/// label of that category.
Step restoreLabelStep(const ItemRef& item, const QString& name, const Record& label);

} // namespace tw
