#pragma once

#include "services/inputs/inputs.h"
#include "services/warehouse/changes.h"

namespace tw {

namespace input {
inline const Input<QString> changeList{"--changes"};
inline const Input<QString> dbtBefore{"--dbt-before"};
inline const Input<QString> dbtAfter{"--dbt-after"};
inline const Input<QStringList> databaseNames{"--database"};
} // namespace input

/// Reads the list of changes, or the two dbt builds, that the inputs name. Throws Fault::BadInput.
WarehouseChanges changesAskedFor(const Inputs& inputs);

} // namespace tw
