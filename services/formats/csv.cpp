#include "services/formats/csv.h"

#include "services/core/error.h"
#include "services/core/text.h"

#include <QRegularExpression>

#include <csv.h>

namespace tw {
namespace {

char separatorOf(QByteArrayView header) {
    static const QRegularExpression quotedText(R"("[^"]*("|$))");
    const QString bare = QString::fromUtf8(header).remove(quotedText);
    // The first of equals wins, so a file with one column is read with commas.
    return std::ranges::max({',', ';', '\t'}, {}, [&bare](char separator) { return bare.count(separator); });
}

void requireRowFits(qsizetype bytes) {
    if (bytes > CsvReader::maxRowBytes) {
        throw Error(Fault::OverLimit, Tr::tr("A row is longer than the limit of %1 MB, so this is probably not CSV.")
                                          .arg(CsvReader::maxRowBytes >> 20));
    }
}

} // namespace

QString guardCell(const QString& cell) {
    static const QRegularExpression formula(R"(\A(?:[\t\r]|\s*[=+\-@＝＋－＠]))");
    static const QRegularExpression number(
        R"(\A\s*[+-](?:\p{Sc}?[.,]?\d[\d.,'\x{A0}\x{202F} ]*(?:[eE][+-]?\d+)?[KMB]?\h?[%\p{Sc}]?)?\z)");
    return cell.contains(formula) && !cell.contains(number) ? '\'' + cell : cell;
}

QString unguardCell(const QString& cell) {
    return cell.startsWith('\'') && guardCell(cell.sliced(1)) == cell ? cell.sliced(1) : cell;
}

QByteArray csvLine(const QStringList& cells) {
    // A semicolon or tab is quoted too, or a spreadsheet set to split there could start a cell in mid-text.
    static const QRegularExpression needsQuotes(R"([",;\t\r\n])");
    QByteArrayList parts;
    for (const QString& cell : cells) {
        QByteArray text = guardCell(cell).toUtf8();
        if (cell.contains(needsQuotes) || (cell.isEmpty() && cells.size() == 1)) {
            QByteArray quoted(2 * text.size() + 2, '\0');
            quoted.resize(qsizetype(csv_write(quoted.data(), quoted.size(), text.constData(), text.size())));
            text = quoted;
        }
        parts << text;
    }
    return parts.join(',') + "\r\n";
}

char separatorOfTable(const QByteArray& start) {
    static const QRegularExpression bracketed(R"(\([^()]*\)|\[[^\[\]]*\])");
    const auto fitOf = [&start](char separator) {
        QStringList header;
        qsizetype misfits = 0;
        qsizetype strayQuotes = 0;
        CsvReader reader(
            [&](const QStringList& cells, const QByteArray& raw) {
                header = header.isEmpty() ? cells : header;
                misfits += cells.size() != header.size() ? 1 : 0;
                // With the right separator, a quotation mark is either around a cell or doubled within one.
                strayQuotes += cells.join(QString()).count('"') * 2 > raw.count('"') ? 1 : 0;
                return true;
            },
            CsvReader::Spaces::Keep, separator);
        reader.feed(start);
        const bool splitsHeader = header.size() > 1 && header.join(separator).remove(bracketed).contains(separator);
        return std::tuple(separator == ',' || header.size() > 1, -misfits, -strayQuotes, splitsHeader,
                          !header.join(separator).contains(separator + QString(' ')));
    };
    // The first of equals wins, so a table with one column is read with commas.
    return std::ranges::max({',', ';', '\t'}, {}, fitOf);
}

CsvReader::CsvReader(OnRow onRow, Spaces spaces, std::optional<char> separator)
    : m_onRow(std::move(onRow)), m_separator(separator), m_parser(std::make_unique<csv_parser>()) {
    csv_init(m_parser.get(), 0);
    csv_set_blk_size(m_parser.get(), 1 << 16);
    if (spaces == Spaces::Trim) {
        csv_set_space_func(m_parser.get(), [](unsigned char each) { return each == ' ' ? 1 : 0; });
    } else {
        csv_set_space_func(m_parser.get(), [](unsigned char) { return 0; });
    }
}

CsvReader::~CsvReader() {
    csv_free(m_parser.get());
}

bool CsvReader::feed(const QByteArray& bytes) {
    m_unparsed += bytes;
    qsizetype start = 0;
    // A line at a time, so that each row's own bytes are known.
    for (qsizetype end = 0; !m_stopped && (end = m_unparsed.indexOf('\n', start)) >= 0; start = end + 1) {
        parseLine(QByteArrayView(m_unparsed).sliced(start, end + 1 - start));
    }
    m_unparsed.remove(0, start);
    if (!m_stopped) {
        requireRowFits(m_unparsed.size() + m_rowBytes.size());
    }
    return !m_stopped;
}

QByteArray CsvReader::finish() {
    if (m_stopped) {
        return {};
    }
    m_ending = true;
    parseLine(std::exchange(m_unparsed, {}));
    return m_rowBytes;
}

void CsvReader::parseLine(QByteArrayView line) {
    requireRowFits(m_rowBytes.size() + line.size());
    m_rowBytes += line;
    if (!m_started) {
        line = line.startsWith(utf8Mark) ? line.sliced(3) : line;
        m_started = !line.trimmed().isEmpty();
        csv_set_delim(m_parser.get(), m_separator.value_or(separatorOf(line)));
    }
    csv_parse(m_parser.get(), line.data(), line.size(), onCell, onRowEnd, this);
    if (m_ending) {
        csv_set_opts(m_parser.get(), CSV_STRICT | CSV_STRICT_FINI);
        if (csv_fini(m_parser.get(), onCell, onRowEnd, this) != 0) {
            throw Error(Fault::Malformed,
                        Tr::tr("The data ends in the middle of a value, so it was cut short. Try again."));
        }
    }
    // Handed over here, not from libcsv's callback, since the receiver may throw.
    for (const QStringList& row : std::exchange(m_rows, {})) {
        m_stopped = m_stopped || !m_onRow(row, std::exchange(m_rowBytes, {}));
    }
}

void CsvReader::onCell(void* text, size_t size, void* self) {
    static_cast<CsvReader*>(self)->m_cells << QString::fromUtf8(static_cast<const char*>(text), qsizetype(size));
}

void CsvReader::onRowEnd(int /*terminator*/, void* self) {
    auto* reader = static_cast<CsvReader*>(self);
    reader->m_rows << std::exchange(reader->m_cells, {});
}

} // namespace tw
