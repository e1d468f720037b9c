#pragma once

#include "services/engine/steprun.h"

// Labels such as Deprecated, on data sources, flows, tables and columns.
namespace tw {

/// One step for each item, from the labels that Tableau has for it now. With no `message`, a label keeps its own.
Task<Plan> planSetLabel(Site* site, QList<Record> items, QString typed, std::optional<QString> message,
                        std::stop_token stop);

/// Returns the step that gives the item back a label that it had. The step is a conflict if the item now has another
/// label of that category.
Step restoreLabelStep(const ItemRef& item, const QString& name, const Record& label);

} // namespace tw
