#pragma once

#include <QMap>
#include <QStringList>

namespace tw {

constexpr qint64 maxEditFileBytes = 50 << 20;
constexpr qsizetype maxEditRows = 250'000;

struct EditRow {
    /// Where it starts in the file, from 1.
    qsizetype line = 0;
    /// By the header's name in snake_case. Empty cells are left out.
    QMap<QString, QString> cells;
};

/// A table as spreadsheets save it, from the first line that has the columns `kind` and `id`. Reading one throws
/// Fault::BadInput, naming the line.
class EditFile {
public:
    /// CSV or xlsx, whatever its name.
    static EditFile read(const QString& path);
    static EditFile fromCsv(const QByteArray& bytes);

    /// In snake_case.
    const QStringList& columns() const { return m_columns; }
    qsizetype size() const { return m_rows.size(); }
    EditRow row(qsizetype index) const;

private:
    /// Takes little more memory than it did in the file.
    struct PackedRow {
        qsizetype line;
        QByteArray cells;
    };

    static EditFile fromXlsx(const QString& path);
    /// The header, or a row below it.
    void add(qsizetype line, const QStringList& cells);
    void requireSoundQuotes(qsizetype line, const QStringList& cells, const QByteArray& raw) const;

    QStringList m_columns;
    QList<PackedRow> m_rows;
    qint64 m_bytes = 0;
};

} // namespace tw
