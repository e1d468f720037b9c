#pragma once

#include "services/domain/report.h"

#include <QUrl>

namespace tw {

/// A cell's text, with the address that a click on it opens.
struct LinkedText {
    QString text;
    QUrl address;
};

/// A cell may also hold a LinkedText, or a QDateTime, which becomes a date in local time.
struct Sheet {
    QString name;
    Table table;
    /// By key, the columns whose cells offer these words in a drop-down.
    QMap<QString, QStringList> choices;
};

/// Saves a workbook that appears only when whole. Text stays text, so nothing in it runs. Throws Fault::BadInput if a
/// table is too long for a sheet. A text that is too long for a cell says so at its end.
void writeXlsx(const QList<Sheet>& sheets, const QString& path);

} // namespace tw
