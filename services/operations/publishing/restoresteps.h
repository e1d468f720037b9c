#pragma once

#include "services/operations/publishing/backup.h"

// Recreates a deleted workbook, data source or flow from its backup.
namespace tw {

/// The steps that publish the item again, restore its inventory, and point the workbooks that read it at its new
/// content URL. The steps refer to the item by its former id. There are none for an item from a personal space.
QList<Step> restoreSteps(Database& database, const ItemRef& item, const QString& name, const Backup& backup);
/// Notes about the workbooks and flows that read the item, and that `restoreSteps` cannot reconnect.
QStringList readersLeftBehind(const QString& name, const Backup& backup);

} // namespace tw
