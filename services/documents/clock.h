#pragma once

#include <QSet>
#include <QString>

namespace tw {

/// The names of the sheets, dashboards and stories in a workbook file whose numbers change with the date alone: through
/// a relative date filter, NOW() or TODAY(), or a parameter that is set when the workbook opens. Throws Fault::BadInput
/// if the file cannot be read.
QSet<QString> sheetsThatReadTheClock(const QString& path);

} // namespace tw
