#pragma once

#include "services/formats/shownnumber.h"

#include <QStringList>

#include <functional>
#include <stop_token>

namespace tw {

/// A file that holds one sheet's data as Tableau sent it. It is read again for each question, so that a sheet of any
/// size takes little memory. Its functions throw Fault::Storage if the file cannot be read, and may run on any thread.
class SheetFile {
public:
    using OnRow = std::function<void(const QStringList& cells, qint64 row)>;

    SheetFile() = default;
    /// Reads the file once, to learn its columns and where each row is. `onRow` sees the rows on the way.
    SheetFile(QString path, const std::stop_token& stop,
              const std::function<void(const QStringList& cells)>& onRow = {});

    const QStringList& header() const { return m_header; }
    qint64 rowCount() const { return std::max<qint64>(0, m_ends.size() - 1); }
    /// Whether most of the column's cells that are not empty are numbers.
    bool holdsNumbers(qsizetype column) const { return m_columns[column].numbers > m_columns[column].texts; }
    /// Whether both columns hold years, or the same codes. A code is bare digits, at least four, of one length.
    bool holdsSameCodes(qsizetype column, const SheetFile& other, qsizetype otherColumn) const;
    /// If nothing in this file shows the column's decimal mark, takes that of the other sheet's column.
    void borrowMark(qsizetype column, const SheetFile& other, qsizetype otherColumn) {
        QChar& mark = m_columns[column].decimalMark;
        mark = mark.isNull() ? other.m_columns[otherColumn].decimalMark : mark;
    }
    /// Reads a cell of that column by the decimal mark that the column, or else the sheet, shows.
    std::optional<ShownNumber> numberIn(const QString& cell, qsizetype column) const {
        return parseShownNumber(cell, m_columns[column].decimalMark);
    }

    void forEachRow(const OnRow& onRow, const std::stop_token& stop) const;
    /// The rows with these numbers, in that order.
    QList<QStringList> rowsAt(const QList<qint64>& rows) const;

private:
    struct ColumnFacts {
        qint64 numbers = 0;
        qint64 texts = 0;
        QChar decimalMark;
        /// The length of every cell, while they are all bare digits of one length. Otherwise -1.
        qsizetype codeLength = 0;
        bool holdsYears = true;
        /// A hash of those cells that does not depend on their order.
        size_t codes = 0;

        void takeNumber(const QString& cell);
    };

    void read(const std::function<void(const QStringList&, const QByteArray&)>& onLine,
              const std::stop_token& stop) const;

    QString m_path;
    char m_separator = ',';
    QStringList m_header;
    QList<ColumnFacts> m_columns;
    /// The position in the file at which the header, and then each row, ends.
    QList<qint64> m_ends;
};

} // namespace tw
