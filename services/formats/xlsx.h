#pragma once

#include "services/domain/report.h"

namespace tw {

struct Sheet {
    QString name;
    Table table;
};

/// Saves a workbook that appears only when whole. Text stays text, so nothing in it runs. Throws Fault::BadInput if a
/// table is too long for a sheet.
void writeXlsx(const QList<Sheet>& sheets, const QString& path);

} // namespace tw
