#pragma once

#include "services/operations/publishing/backup.h"

// Making a deleted workbook, data source or flow again from its backup.
namespace tw {

/// The steps that publish it again, put back its inventory, and point the workbooks that read it at its new content
/// URL. They call it by the id that it had. None for an item of a personal space.
QList<Step> restoreSteps(Database& database, const ItemRef& item, const QString& name, const Backup& backup);
/// Sentences on the readers that those steps cannot reconnect.
QStringList readersLeftBehind(const QString& name, const Backup& backup);

} // namespace tw
