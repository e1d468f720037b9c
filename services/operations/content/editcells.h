#pragma once

#include "services/domain/record.h"

// What a cell in a file of edits means, given what the item has.
namespace tw {

bool isUnchangedCell(const QString& cell, const QVariant& value);
/// Whether the cell differs from the value only because a spreadsheet program has reformatted it.
bool isRetypedCell(const QString& cell, const QVariant& value);

/// The text that the cell stands for, without comparing it with the item's value. Empty for "(none)".
QString textInCell(const QString& cell);
/// The value that the item is to have. Throws Fault::BadInput if the cell has lost letters.
QString wantedValue(const QString& cell, const QVariant& value);
QStringList wantedTags(const QString& cell, const QStringList& tags);

} // namespace tw
