#pragma once

#include "services/core/wholefile.h"
#include "services/exports/filterwatch.h"
#include "services/formats/csv.h"

namespace tw {

/// What was read of one sheet of a view.
struct SheetData {
    /// Empty unless Tableau was asked for every sheet.
    QString name;
    /// Why Tableau could not give this sheet. Empty if it did.
    QString failure;
    /// Why its rows cannot be taken for filtered ones. Empty if they can.
    QString ignoredFilter;
    QStringList header;
    qint64 rowCount = 0; ///< Without the header.
    bool truncated = false;
    /// A hash of the rows that does not depend on their order.
    size_t digest = 0;
    /// Tableau ends every row with a line break, so a last row without one may have been cut short.
    bool endsInLineBreak = true;
    QList<FilterWatch> filters;
    /// Written, and not yet in its place. Null unless a file was wanted.
    std::shared_ptr<WholeFile> file;
    QString path;

    bool hasRowsOf(const SheetData& other) const {
        return rowCount == other.rowCount && truncated == other.truncated && digest == other.digest;
    }
};

/// Where the rows of each sheet go. Both functions are optional.
struct SheetTarget {
    /// The file for the sheet with this number and name. It is asked again if the request is sent again.
    std::function<QString(qsizetype number, const QString& name)> pathOf;
    /// Sees each row. After a broken reply, it sees rows again.
    std::function<void(const SheetData& sheet, const QStringList& cells)> onRow;
    WholeFile::Purpose purpose = WholeFile::Purpose::Output;
};

/// Reads one sheet's CSV as it arrives, makes sure that it is a whole table, and writes it in the wanted format.
class SheetReader {
public:
    SheetReader(ViewExport what, SheetTarget target, qsizetype number, const QString& name);

    /// Returns false once it has as many rows as were wanted.
    bool take(const QByteArray& bytes);
    /// Throws Fault::Malformed if the bytes were not a complete table.
    SheetData finish();

private:
    bool startReading();
    bool takeRow(const QStringList& cells, const QByteArray& bytes);
    void write(const QStringList& cells, const QByteArray& bytes, bool isHeader);

    ViewExport m_what;
    SheetTarget m_target;
    /// Buffers the first bytes, until there are enough to detect the separator.
    QByteArray m_start;
    std::optional<CsvReader> m_reader;
    /// The header, with a number added to a repeated name.
    QStringList m_jsonKeys;
    SheetData m_data;
};

} // namespace tw
