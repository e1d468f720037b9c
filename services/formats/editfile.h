#pragma once

#include "services/core/error.h"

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

/// How a kind of file is recognised.
struct TableLayout {
    /// The header has one name of each of these lists.
    QList<QStringList> neededColumns{{"kind"}, {"id"}};
    /// If it may have no header: its columns then.
    QStringList headlessColumns;
    /// In snake_case: values that make a line a row, even if another of its cells reads like a column's name.
    QStringList notInHeader;
    /// No message may quote a cell.
    bool holdsSecrets = false;

    bool isHeader(QStringList cells) const;
};

/// A table as spreadsheets save it, from the first line that is its header. Reading one throws Fault::BadInput, naming
/// the line.
class EditFile {
public:
    /// CSV or xlsx, whatever its name.
    static EditFile read(const QString& path, const TableLayout& layout = {});
    /// The same, with each sheet of a spreadsheet that has such a table.
    static QList<EditFile> readEach(const QString& path, const TableLayout& layout = {});
    static EditFile fromCsv(const QByteArray& bytes, const TableLayout& layout = {});

    /// In snake_case.
    const QStringList& columns() const { return m_columns; }
    qsizetype size() const { return m_rows.size(); }
    EditRow row(qsizetype index) const;
    /// The line of the last row if no line break ends it, so that its last cell may be cut short. Otherwise 0.
    qsizetype unendedLine() const { return m_unendedLine; }

private:
    /// Takes little more memory than it did in the file.
    struct PackedRow {
        qsizetype line;
        QByteArray cells;
    };

    EditFile(TableLayout layout, QStringList columns) : m_layout(std::move(layout)), m_columns(std::move(columns)) {}

    static QList<EditFile> fromXlsx(const QString& path, const TableLayout& layout);
    /// For a message.
    QString shown(const QString& cell) const;
    /// The header, or a row below it.
    void add(qsizetype line, const QStringList& cells);
    void requireSoundQuotes(qsizetype line, const QStringList& cells, const QByteArray& raw) const;

    TableLayout m_layout;
    QString m_sheet;
    QStringList m_columns;
    QList<PackedRow> m_rows;
    qint64 m_bytes = 0;
    qsizetype m_unendedLine = 0;
};

/// "Site Role" as "site_role".
QString columnKeyOf(const QString& cell);
/// Fault::BadInput.
Error badLine(qsizetype line, const QString& problem);

} // namespace tw
