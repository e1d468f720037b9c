#pragma once

#include "services/core/error.h"

#include <QMap>
#include <QStringList>

namespace tw {

constexpr qint64 maxEditFileBytes = 50 << 20;
constexpr qsizetype maxEditRows = 250'000;

struct EditRow {
    /// The line on which the row starts, counted from 1.
    qsizetype line = 0;
    /// The cells by column name in snake_case. Empty cells are left out.
    QMap<QString, QString> cells;
};

/// How a kind of file is recognised.
struct TableLayout {
    /// The header must have one name from each of these lists.
    QList<QStringList> neededColumns{{"kind"}, {"id"}};
    /// The columns to assume if the file has no header. If empty, a header is required.
    QStringList headlessColumns;
    /// Values, in snake_case, that mark a line as data even if another of its cells looks like a column name.
    QStringList notInHeader;
    /// If true, error messages must not quote a cell.
    bool holdsSecrets = false;

    bool isHeader(QStringList cells) const;
};

/// A table that the user saved from a spreadsheet. Lines above the header are skipped. Reading throws Fault::BadInput
/// with the number of the bad line.
class EditFile {
public:
    /// Reads CSV or xlsx, whatever the file's extension.
    static EditFile read(const QString& path, const TableLayout& layout = {});
    /// Like `read`, but returns a table for each tab of a spreadsheet that has one.
    static QList<EditFile> readEach(const QString& path, const TableLayout& layout = {});
    static EditFile fromCsv(const QByteArray& bytes, const TableLayout& layout = {});

    /// The column names in snake_case.
    const QStringList& columns() const { return m_columns; }
    qsizetype size() const { return m_rows.size(); }
    EditRow row(qsizetype index) const;
    /// The line number of the last row if no line break ends it, so that its last cell may be cut short. Otherwise 0.
    qsizetype unendedLine() const { return m_unendedLine; }

private:
    /// A row packed so that it takes little more memory than it did in the file.
    struct PackedRow {
        qsizetype line;
        QByteArray cells;
    };

    EditFile(TableLayout layout, QStringList columns) : m_layout(std::move(layout)), m_columns(std::move(columns)) {}

    static QList<EditFile> fromXlsx(const QString& path, const TableLayout& layout);
    /// The cell as an error message may quote it.
    QString shown(const QString& cell) const;
    /// Adds the header, or a row below it.
    void add(qsizetype line, const QStringList& cells);
    void requireSoundQuotes(qsizetype line, const QStringList& cells, const QByteArray& raw) const;

    TableLayout m_layout;
    QString m_sheet;
    QStringList m_columns;
    QList<PackedRow> m_rows;
    qint64 m_bytes = 0;
    qsizetype m_unendedLine = 0;
};

/// Turns "Site Role" into "site_role".
QString columnKeyOf(const QString& cell);
/// A Fault::BadInput error that names the line.
Error badLine(qsizetype line, const QString& problem);

} // namespace tw
