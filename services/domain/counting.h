#pragma once

#include <QString>

namespace tw {

/// A count with its noun: "1 workbook", "1,204 workbooks". `kind` is the name of a kind, including those that only
/// lineage has. An unknown kind gives "3 items".
QString countOfKind(const QString& kind, qint64 count);

} // namespace tw
