#pragma once

#include <QMap>
#include <QStringList>

namespace tw {

constexpr qint64 maxEditFileBytes = 50 << 20;

struct EditRow {
    /// Where it starts in the file, from 1.
    qsizetype line = 0;
    /// By the header's name in snake_case. Empty cells are left out.
    QMap<QString, QString> cells;
};

/// Reads CSV as spreadsheets save it, from the first line that has the columns `kind` and `id`. Throws Fault::BadInput,
/// naming the line.
QList<EditRow> parseEditFile(const QByteArray& bytes);
QList<EditRow> readEditFile(const QString& path);

} // namespace tw
