#pragma once

#include "services/engine/plan.h"

// Labels such as Deprecated, on data sources, flows and tables.
namespace tw {

/// Gives the item a label that it had. It is a conflict if the item has another of that category by now.
Step restoreLabelStep(const ItemRef& item, const QString& name, const Record& label);

} // namespace tw
