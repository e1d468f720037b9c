#pragma once

#include "services/domain/record.h"

// What a cell in a file of edits means, given what the item has.
namespace tw {

bool isUnchangedCell(const QString& cell, const QVariant& value);
/// The difference is all a spreadsheet's doing.
bool isRetypedCell(const QString& cell, const QVariant& value);

/// The text that is meant, with no look at the item. Empty for "(none)".
QString textInCell(const QString& cell);
/// The value that the item is to have. Throws Fault::BadInput if the cell has lost letters.
QString wantedValue(const QString& cell, const QVariant& value);
QStringList wantedTags(const QString& cell, const QStringList& tags);

} // namespace tw
