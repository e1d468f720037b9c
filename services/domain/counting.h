#pragma once

#include <QString>

namespace tw {

/// "1 workbook", "1,204 workbooks", by the name of a kind, also one that only lineage has. Any other counts items.
QString countOfKind(const QString& kind, qint64 count);

} // namespace tw
