#include "services/formats/editfile.h"

#include "services/core/error.h"
#include "services/core/text.h"
#include "services/core/wholefile.h"
#include "services/domain/stream.h"
#include "services/formats/csv.h"
#include "services/formats/xlsxreader.h"

#include <QFile>
#include <QRegularExpression>
#include <QTextStream>

namespace tw {
namespace {

constexpr qsizetype mostLinesAboveHeader = 50;
/// No UTF-8 text holds this byte.
constexpr char betweenCells = '\xFF';

QStringList roughCellsOf(const QString& line) {
    static const QRegularExpression separator("[,;\t]");
    return line.split(separator);
}

Error noHeader(const TableLayout& layout) {
    QStringList names;
    for (const QStringList& spellings : layout.neededColumns) {
        names << spellings.first();
    }
    const QString last = names.takeLast();
    return {Fault::BadInput,
            Tr::tr("The file has no header with the columns %1, separated by commas, semicolons or tabs. Start from a "
                   "list that Tabwarden exported with those columns, and save it as CSV or .xlsx.")
                .arg(names.isEmpty() ? last : Tr::tr("%1 and %2").arg(names.join(", "), last))};
}

Error tooManyEdits() {
    return {Fault::BadInput,
            Tr::tr("The file is larger than the limit of %1 MB or %L2 rows. Remove the rows that are not needed.")
                .arg(maxEditFileBytes >> 20)
                .arg(maxEditRows)};
}

/// As UTF-8, with one kind of line end.
QByteArray plainLinesOf(const QByteArray& bytes) {
    QTextStream stream(bytes);
    QByteArray text;
    for (QString line; stream.readLineInto(&line);) {
        text += line.replace('\r', '\n').toUtf8() + '\n';
    }
    return text;
}

/// Removes the lines above the header, and returns how many there were. Returns nothing if there is no header.
std::optional<qsizetype> dropLinesAboveHeader(QByteArray& text, const TableLayout& layout) {
    qsizetype start = 0;
    for (qsizetype dropped = 0; dropped < mostLinesAboveHeader && start < text.size(); ++dropped) {
        const qsizetype end = text.indexOf('\n', start);
        if (layout.isHeader(
                roughCellsOf(QString::fromUtf8(text.mid(start, std::min<qsizetype>(end - start, 1 << 16)))))) {
            text.remove(0, start);
            return dropped;
        }
        start = end + 1;
    }
    return std::nullopt;
}

} // namespace

QString columnKeyOf(const QString& cell) {
    static const QRegularExpression other(R"([\W_]+)", QRegularExpression::UseUnicodePropertiesOption);
    return folded(cell).replace(other, " ").trimmed().replace(' ', '_');
}

Error badLine(qsizetype line, const QString& problem) {
    return {Fault::BadInput, Tr::tr("Line %1: %2").arg(QString::number(line), problem)};
}

bool TableLayout::isHeader(QStringList cells) const {
    std::ranges::transform(cells, cells.begin(), columnKeyOf);
    return std::ranges::find_first_of(cells, notInHeader) == cells.end() &&
           std::ranges::all_of(neededColumns, [&cells](const QStringList& names) {
               return std::ranges::find_first_of(cells, names) != cells.end();
           });
}

EditFile EditFile::read(const QString& path, const TableLayout& layout) {
    QList<EditFile> sheets = readEach(path, layout);
    const EditFile first = sheets.first();
    sheets.removeIf([](const EditFile& sheet) { return sheet.size() == 0; });
    if (sheets.size() > 1) {
        throw Error(Fault::BadInput, Tr::tr("Two tabs of the spreadsheet have the required columns: %1, %2. Hide or "
                                            "delete the tab that should not be read.")
                                         .arg(inQuotes(sheets[0].m_sheet), inQuotes(sheets[1].m_sheet)));
    }
    return sheets.value(0, first);
}

QList<EditFile> EditFile::readEach(const QString& path, const TableLayout& layout) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        throw Error(Fault::BadInput, Tr::tr("Cannot read %1: %2. Check the path.").arg(path, file.errorString()));
    }
    if (file.size() > maxEditFileBytes) {
        throw tooManyEdits();
    }
    if (file.peek(4) == "PK\x03\x04") {
        return fromXlsx(path, layout);
    }
    if (file.peek(4) == "\xD0\xCF\x11\xE0") {
        throw Error(Fault::BadInput,
                    Tr::tr("%1 is an old .xls file, or has a password. Save it as .xlsx or CSV, without a password.")
                        .arg(path));
    }
    // A pipe has no size.
    return {fromCsv(readAtMost(file, maxEditFileBytes + 1), layout)};
}

EditFile EditFile::fromCsv(const QByteArray& bytes, const TableLayout& layout) {
    if (bytes.size() > maxEditFileBytes) {
        throw tooManyEdits();
    }
    QByteArray text = plainLinesOf(bytes);
    const std::optional<qsizetype> linesAbove = dropLinesAboveHeader(text, layout);
    if (!linesAbove && layout.headlessColumns.isEmpty()) {
        throw noHeader(layout);
    }
    qsizetype nextLine = linesAbove.value_or(0) + 1;
    EditFile file(layout, linesAbove ? QStringList() : layout.headlessColumns);
    qsizetype lastLine = 0;
    // The fewest cells of any earlier line, and those of the last.
    std::pair<qsizetype, qsizetype> widths;
    const auto takeRow = [&](const QStringList& cells, const QByteArray& raw) {
        const qsizetype blank = std::ranges::find_if(raw, [](char each) { return each != '\n'; }) - raw.begin();
        const qsizetype line = std::exchange(nextLine, nextLine + raw.count('\n')) + blank;
        file.requireSoundQuotes(line, cells, raw);
        file.add(line, cells);
        lastLine = line;
        widths = {widths.second == 0 ? cells.size() : std::min(widths.first, widths.second), cells.size()};
        return true;
    };
    CsvReader reader(takeRow, CsvReader::Spaces::Trim);
    try {
        reader.feed(text);
        reader.finish();
    } catch (const Error& error) {
        if (error.fault() == Fault::BadInput) {
            throw;
        }
        throw badLine(nextLine, error.fault() == Fault::OverLimit
                                    ? error.message()
                                    : Tr::tr("a quotation mark opens and never closes. Close it, or double it."));
    }
    const char end = bytes.isEmpty() ? '\n' : bytes.back();
    file.m_unendedLine = end != '\n' && end != '\r' && end != '\0' ? lastLine : 0;
    if (file.m_unendedLine > 0 && file.size() > 1 && widths.second < widths.first) {
        throw badLine(lastLine, Tr::tr("the file ends in the middle of this row, so it seems to be cut short. Export "
                                       "it again or, if it is complete, end it with a line break."));
    }
    if (!layout.isHeader(file.m_columns)) {
        throw layout.headlessColumns.isEmpty()
            ? noHeader(layout)
            : badLine(*linesAbove + 1,
                      Tr::tr("the header cannot be read. Use the same separator between all of its columns."));
    }
    return file;
}

QList<EditFile> EditFile::fromXlsx(const QString& path, const TableLayout& layout) {
    const XlsxReader reader(path);
    QList<EditFile> found;
    qsizetype rows = 0;
    for (qsizetype sheet = 0; sheet < reader.sheetNames().size(); ++sheet) {
        EditFile file(layout, {});
        file.m_sheet = reader.sheetNames()[sheet];
        reader.readSheet(sheet, [&](qsizetype number, const QStringList& cells) {
            if (file.m_columns.isEmpty() && !layout.isHeader(cells)) {
                return number < mostLinesAboveHeader;
            }
            file.add(number, cells);
            return true;
        });
        if (rows += file.size(); rows > maxEditRows) {
            throw tooManyEdits();
        }
        if (!file.m_columns.isEmpty()) {
            found << file;
        }
    }
    if (found.isEmpty()) {
        if (layout.headlessColumns.isEmpty() || reader.sheetNames().isEmpty()) {
            throw noHeader(layout);
        }
        found << EditFile(layout, layout.headlessColumns);
        reader.readSheet(0, [&found](qsizetype number, const QStringList& cells) {
            found.first().add(number, cells);
            return true;
        });
    }
    return found;
}

QString EditFile::shown(const QString& cell) const {
    return m_layout.holdsSecrets ? Tr::tr("a value") : inQuotes(cell);
}

EditRow EditFile::row(qsizetype index) const {
    EditRow row{m_rows[index].line};
    const QByteArrayList cells = m_rows[index].cells.split(betweenCells);
    for (qsizetype column = 0; column < cells.size(); ++column) {
        if (!cells[column].isEmpty()) {
            row.cells[m_columns[column]] = QString::fromUtf8(cells[column]);
        }
    }
    return row;
}

void EditFile::add(qsizetype line, const QStringList& cells) {
    if (m_columns.isEmpty()) {
        for (const QString& cell : cells) {
            const QString key = columnKeyOf(cell);
            if (!key.isEmpty() && m_columns.contains(key)) {
                throw badLine(line, Tr::tr("the column %1 appears twice. Remove one of them.").arg(inQuotes(cell)));
            }
            m_columns << key;
        }
        return;
    }
    QByteArrayList packed;
    for (qsizetype column = 0; column < cells.size(); ++column) {
        if (cells[column].trimmed().isEmpty()) {
            continue;
        }
        if (column >= m_columns.size()) {
            throw badLine(
                line, Tr::tr("%1 is beyond the last column. If a value contains the separator, put quotes around it.")
                          .arg(shown(cells[column].left(100))));
        }
        if (!m_columns[column].isEmpty()) {
            packed.resize(column);
            packed << cells[column].toUtf8();
        }
    }
    if (packed.isEmpty()) {
        return;
    }
    m_rows.append({line, packed.join(betweenCells)});
    m_bytes += m_rows.last().cells.size();
    if (size() > maxEditRows || m_bytes > maxEditFileBytes) {
        throw tooManyEdits();
    }
}

/// A quotation mark that is not doubled ends its value early, or draws the next rows into it.
void EditFile::requireSoundQuotes(qsizetype line, const QStringList& cells, const QByteArray& raw) const {
    if (!raw.contains('"')) {
        return;
    }
    const auto looksLikeRow = [this](const QString& text) {
        const QStringList parts = roughCellsOf(text);
        if (!m_columns.contains("kind")) {
            return parts.size() > 1;
        }
        return findKind(parts.value(m_columns.indexOf("kind")).trimmed().toLower()) != nullptr &&
               !parts.value(m_columns.indexOf("id")).isEmpty();
    };
    const QString row = QString::fromUtf8(raw);
    for (const QString& cell : cells) {
        const bool endsEarly = cell.contains('"') && !row.contains('"' + QString(cell).replace('"', "\"\"") + '"') &&
                               row.contains('"' + cell.section('"', 0, 0) + '"');
        if (endsEarly || (cell.contains('\n') && std::ranges::any_of(cell.split('\n').sliced(1), looksLikeRow))) {
            throw badLine(line, Tr::tr("a quotation mark is out of place in %1. Put the whole value in quotation "
                                       "marks, and double those inside it.")
                                    .arg(shown(cell.section('\n', 0, 0).left(60))));
        }
    }
}

} // namespace tw
