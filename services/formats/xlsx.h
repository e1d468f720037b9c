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
    /// For each column key, the words that its cells offer in a drop-down list.
    QMap<QString, QStringList> choices;
};

/// Saves an xlsx file, which appears only once it is complete. Text is stored as text, so it never runs as a formula.
/// Throws Fault::BadInput if a table has too many rows. Text that is too long for a cell is cut, with a note at its
/// end.
void writeXlsx(const QList<Sheet>& sheets, const QString& path);

} // namespace tw
